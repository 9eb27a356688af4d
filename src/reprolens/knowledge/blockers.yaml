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
# The top-level script that runs everything, best first.
entry_names: reproduce run_all runall run-all replicate master run main
# What starts a workflow; {} is its file.
workflow_commands:
  snakemake: [snakemake, --cores, "1", --snakefile, "{}"]
  nextflow: [nextflow, run, "{}"]
  dvc: [dvc, repro]
  targets: [Rscript, -e, targets::tar_make()]
