# Names that the blocker rules know. Lists are split at spaces.

# Absolute paths below these may exist on any machine.
system_folders: bin boot dev etc lib lib64 opt proc run sbin sys tmp usr var system library applications private
# '../data/x' means a folder beside the artifact, where '../tidefit/x' may mean the artifact itself.
usual_folders: >-
  data input inputs output outputs result results figure figures figs fig plots images img models model
  dataset datasets raw processed files tables src code scripts notebooks analysis tmp temp logs out
# Installing a project commonly puts these on the module search path.
source_folders: src lib python
# Written when the project is built.
built_modules: _version version __version__ __config__ _build_info
# No published package is meant by these.
local_module_names: >-
  utils util utilities helpers helper helper_functions functions funcs config configs settings constants
  params parameters common lib src models model dataset data_loader dataloader load_data preprocessing
  preprocess plotting plots plot_utils data_utils myutils my_utils myfunctions my_functions scripts modules
  paths local_settings credentials
# Programs and shell words that any Linux machine with Jupyter is taken to have.
usual_programs: >-
  alias awk base basename bash bc break bunzip bzcat bzip cat cd chmod chown clear cmp column comm continue cp curl
  cut date declare df diff dir dirname du echo egrep env eval exec exit export expr false file find free git grep
  gunzip gzip head hostname id ipython join jupyter kill less let ll ln local ls lscpu man md5sum mkdir mktemp more
  mv nl nproc nvidia-smi od paste perl pip popd printenv printf ps pushd pwd py python read readlink realpath return
  rev rm rmdir rsync sed seq set sh sha1sum sha256sum shift shopt shuf sleep sort source split stat tac tail tar tee
  test time top touch tr trap tree true type ulimit uname uniq unset unxz unzip wait wc wget which whoami xargs xz
  yes zcat zgrep zip
# After one of these, a notebook may have any program.
program_installers: apt apt-get brew conda mamba micromamba yum dnf make cmake gcc g++ module npm pip pip3
# Folders that these packages create as they work.
folders_made_by: {scanpy: write figures cache, scvelo: figures data, torchvision: data}
# Distributions that bring back a module which Python has removed.
restore_distutils: setuptools
restore_cgi: legacy-cgi
restore_cgitb: legacy-cgi
