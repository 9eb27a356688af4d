# What command-line programs do with their arguments. Each value is a list of words.

# Words before a command that change nothing about it, with their options that take a value.
prefixes:
  sudo: -u -g --user
  time: -f -o
  exec: -a
  builtin: ""
# Programs that start another command, with their options that take a value.
launchers:
  nohup: ""
  env: -u -C
  nice: -n
  stdbuf: -o -e -i
  timeout: -s -k
  taskset: ""
  xvfb-run: -s -n --server-args
  srun: -n -N -c -p -t -J -A -o -e -G -w --mem --gres --time --partition --ntasks --nodes --cpus-per-task
  mpirun: -n -np -H -x --np --host --hostfile --bind-to --map-by
  mpiexec: -n -np -H -x -f --hostfile
  poetry run: ""
  pipenv run: ""
  pdm run: ""
  hatch run: ""
  pixi run: -e --environment
  uv run: -p --python --with --extra --group --project --with-requirements
  conda run: -n -p --name --prefix --cwd
  mamba run: -n -p --name --prefix --cwd
  micromamba run: -n -p --name --prefix
  singularity exec: -B -H --bind --home --pwd --env
  singularity run: -B -H --bind --home --pwd --env
  apptainer run: -B -H --bind --home --pwd --env
  apptainer exec: -B -H --bind --home --pwd --env
# These take one argument of their own before the command.
launchers_with_operand: timeout taskset singularity apptainer

# Programs whose first argument is a script, with their options that take a value.
interpreters:
  python: -W -X
  pypy: -W -X
  ipython: ""
  rscript: ""
  julia: -t -p -J -L --threads --procs
  bash: -o
  sh: -o
  zsh: -o
  source: ""
  ".": ""
  perl: -I
  octave: ""
  octave-cli: ""
# Programs that run the script or notebook which is named anywhere among their arguments.
runners:
  r: ""
  sbatch: -o -e -J
  qsub: -o -e -N
  bsub: -o -e -J
  papermill: ""
  torchrun: ""
  deepspeed: ""
  voila: ""
  runipy: ""
  accelerate launch: ""
  streamlit run: ""
  quarto render: -o --output
  jupyter nbconvert: --output
  jupyter-nbconvert: --output
  jupyter execute: --output
  jupyter run: ""
script_suffixes: py ipy ipynb r rmd qmd jl m sh bash zsh sbatch slurm pbs sub job pl
# Files that belong to the user's shell or environment, not to the project.
start_up_files: activate deactivate conda.sh mamba.sh .bashrc .bash_profile .profile .zshrc profile
# Programs that make no files. Any other program that is not described here may make any.
harmless: >-
  echo printf set unset shopt export module conda mamba exit return sleep wait date pwd ls test true false :
  read shift which hostname trap grep sed awk sort cut tr uniq chmod ulimit getopts ll whoami tree du df pip pip3
  nvidia-smi more apt apt-get uname free lscpu nproc clear
# Programs that touch only the files that we know them to.
file_tools: cat zcat head tail wc less md5sum sha256sum touch tee cp mv ln gzip gunzip bzip2 xz tar
# What the evaluator works out itself.
builtins: >-
  cd pushd popd source . eval exit return break continue shift set read mapfile readarray getopts getopt let
  true : false test pwd echo dirname basename realpath readlink seq
shells: sh bash zsh dash

# Commands that fetch data, with their options that name where it goes.
data_clients:
  gdown: -O --output
  prefetch: -O -o --output-directory --output-file
  fastq-dump: -O --outdir
  fasterq-dump: -O --outdir
  parallel-fastq-dump: -O --outdir
  efetch: ""
  ascp: ""
  zenodo_get: -o --output-dir
  ncbi-genome-download: -o --output-folder
  enadataget: -d
  datasets download: --filename
  gdc-client download: -d
  synapse get: --downloadLocation
  kaggle datasets download: -p --path
  kaggle competitions download: -p --path
  huggingface-cli download: --local-dir
  hf download: --local-dir
  dandi download: -o --output-dir
  openneuro download: ""
  osf clone: ""
  osf fetch: ""
  dvc pull: ""
  dvc get: -o --out
  dvc import: -o --out
  dvc import-url: ""
  datalad get: ""
  datalad clone: ""
  datalad install: ""
  git lfs pull: ""
  git annex get: ""
  globus transfer: ""
# Commands that copy from a first place to a second, which is a download where the first is remote.
copiers:
  aws: [s3 cp, s3 sync]
  gsutil: [cp, rsync]
  gcloud: [storage cp]
  rclone: [copy, sync]
  azcopy: [copy]
  s3cmd: [get]
  xrdcp: [""]
  scp: [""]
  rsync: [""]
# Programs that only read the files that they are given.
readers: cat zcat head tail wc less md5sum sha256sum

# Options that take a value.
valued:
  wget: >-
    -O -P -o -a -i -t -T -w -e -U -A -R -l -X -I --output-document --directory-prefix --input-file --tries
    --timeout --header --user --password --user-agent --load-cookies --save-cookies --post-data --cut-dirs
  curl: >-
    -o -H -X -d -u -A -b -c -C -e -F -T -m -w -x -r -D --output --output-dir --header --request --data --user
    --retry --data-binary --data-raw --form --max-time --connect-timeout --cookie --upload-file --proto
  aria2c: -o -d -i -x -s -j --out --dir --input-file
  git: -b -C -c -o --branch --depth --origin --filter
  unzip: -d -P -x
  tar: -f -C -T -X --file --directory --exclude --strip-components
  mkdir: -m
  cp: -t
  mv: -t
  head: -n -c
  tail: -n -c
  gsutil: -o -u -h
  aws: --region --profile --endpoint-url --exclude --include
  rsync: -e --exclude --include
  scp: -P -i -o
gpu_programs: nvidia-smi nvcc nvidia-docker

# What the lowering makes of commands, words and tests.
roles:
  command: <command>
  redirect: <redirect>
  subshell quoted: <subshell>
  output quoted: <output>
  tested quoted: <tested>
  then quoted: <then>
  test: <test>
  matches: <matches>
  split: <split>
  array: <array>
  braces: <braces>
  argument: <argument>
  change: <change>
  value: <value>
  export: <export>
  items: <items>
