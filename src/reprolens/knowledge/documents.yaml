# The words by which documents are understood. Each value is a list of words, in lower case.
# An underscore joins the words of a phrase.

# Headings, by topic.
install: >-
  install installs installing installation installations installed instal instalation intallation setup set_up
  setting_up build building compile compiling compilation deployment environment_creation create_environment
  create_the_environment creating_the_environment conda_environment virtual_environment python_environment
  instalación instalacion instalação installazione installatie einrichtung 安装 インストール 설치 установка
not_install: >-
  experimental_setup experiment_setup experimental_set_up simulation_setup problem_setup model_setup data_setup
  dataset_setup building_a build_a building_blocks model_building building_models build_status build_your
  building_your build_model build_the_model building_the_model
usage: >-
  usage usages useage use_it how_to_use using to_use basic_use run running runs rerun execute executing execution
  quickstart quick_start quickstarts getting_started get_started example examples tutorial tutorials demo demos
  reproduce reproducing reproduction to_replicate replicate_the replicate_our replicating replication recreate recreating regenerate
  instructions_for_use user_guide user_manual walkthrough vignette vignettes command_line cli synopsis
  and_use how_to_train training inference launch launching howto
  uso utilisation utilización utilizzo verwendung benutzung nutzung anwendung gebruik ejecución ejemplo exemple
  beispiel 使用 使用方法 用法 运行 快速开始 使い方 사용법 использование запуск
not_usage: >-
  running_time run_time memory_usage disk_usage data_usage terms_of_use projects_using papers_using example_data
  example_dataset example_datasets example_output example_outputs example_results example_input training_data
  training_set training_dataset demo_data usage_policy usage_license usage_rights
# Headings under which authors often only install.
weak_usage: quickstart quick_start getting_started get_started using
# Headings that are on a topic only where they say nothing more.
alone_usage: use instructions how_to steps train evaluate evaluation commands manual guide
alone_requirements: environment environments software packages libraries hardware versions platform
alone_results: plots findings
results: >-
  result results output outputs expected what_to_expect outcome outcomes generated_files
  résultats resultados ergebnisse risultati resultaten sortie ausgabe 结果 输出 結果 결과 результаты
not_results: >-
  reproduce reproducing replicate replicating recreate recreating regenerate generate generating run running
  analyzing analysing plotting visualize visualizing expected_input expected_inputs expected_run expected_runtime expected_number
requirements: >-
  requirement requirements requires required prerequisite prerequisites pre_requisites pre_requisite prereqs
  prequisites perquisites dependency dependencies dependences dependancies depends what_you_need you_will_need
  software_versions package_versions software_used packages_used libraries_used versions_of session_info
  computing_environment computational_environment software_environment tested_on tested_with built_with
  supported_platforms requisitos dependencias prérequis dépendances voraussetzungen anforderungen abhängigkeiten
  requisiti vereisten 依赖 环境要求 要件 требования зависимости
not_requirements: >-
  required_arguments required_parameters required_options required_input required_inputs required_data
  loading_required load_required import_required importing_required required_files input_requirements data_requirements
data: >-
  data dataset datasets input inputs corpus corpora database databases codebook datasheet rawdata
  données datos dados daten dati 数据 数据集 データ 데이터 данные
not_data: >-
  data_analysis data_analyses data_analytics data_science data_scientist data_scientists data_structure
  data_structures data_type data_types data_visualization data_visualisation data_driven data_frame data_frames
  data_mining data_augmentation data_loader data_loaders data_model data_parallel data_assimilation
  data_exploration scientific_data output_data user_input input_parameters input_arguments input_options
aside: >-
  license licence licensing licenses copyright citation citations cite citing reference references bibliography
  contributing contribute contribution contributions contributors development developers developer developing
  acknowledgements acknowledgments acknowledgement acknowledgment funding contact contacts authors author
  maintainers changelog updates change_log release_notes releasing release_process news history todo roadmap
  table_of_contents contents toc tests testing unit_test test_suite linting code_style the_docs
  the_documentation building_documentation build_documentation publications related_projects related_work
  related_tools see_also code_of_conduct
contents: contents toc
# Words that add nothing to a heading.
filler: >-
  a an the and or of for to in on with how what your our this it its code basic quick simple general system
  software python r package packages project instructions instruction guide step steps notes note details
  information info description availability access files file format source sources raw used main additional
  local locally experiments analysis script scripts model minimum sample up started getting get start
placeholder: >-
  todo tbd tba tbc fixme wip placeholder coming_soon to_do to_be_added to_be_written to_be_done to_be_completed
  to_be_updated to_be_determined to_be_announced to_come will_follow will_be_added under_construction
  work_in_progress lorem_ipsum goes_here go_here n_a

# Documents that count with the README, by their names or the text of a link to them.
companion: >-
  install installation installing setup set_up building usage use using run running quickstart quick_start
  getting_started gettingstarted get_started howto how_to tutorial guide manual instructions reproduce
  reproducing reproduction reproducibility replicate replication requirements prerequisites dependencies
not_companion: >-
  contributing contribute changelog changes history license licence conduct authors news release releases
  security developer developers development style styleguide citation

# Programs that start a command in a document.
programs: >-
  python python2 python3 py pythonw ipython pip pip2 pip3 pipx easy_install conda mamba micromamba poetry pipenv
  uv uvx pdm hatch pixi rye virtualenv pyenv r rscript julia matlab octave bash sh zsh source make just task
  docker docker-compose podman singularity apptainer repo2docker jupyter-repo2docker nix nix-shell guix spack
  apt apt-get yum dnf brew pacman port cmake cargo npm yarn git wget curl gdown aws gsutil kaggle dvc datalad
  zenodo_get jupyter jupyter-notebook jupyter-lab jupyter-nbconvert jupyter-book papermill voila marimo quarto
  streamlit bokeh panel gradio flask uvicorn shiny snakemake nextflow cwltool cwl-runner toil-cwl-runner miniwdl
  cromwell doit kedro mlflow ploomber showyourwork reana-client luigi scons pytask pytest tox nox java perl ruby
  node stata stata-mp stata-se sbatch qsub bsub srun mpirun mpiexec torchrun accelerate deepspeed horovodrun
  sudo time nohup env cd pushd export mkdir cp mv ln chmod tar unzip gunzip cc gcc g++ clang gfortran nvcc mpicc
  parallel javac meson ninja mvn sas
# Of those, the ones that are also English words or names: in prose they start a command only with a path or flag.
ambiguous_programs: >-
  python r julia matlab octave make just task source time export env port panel java docker conda git jupyter
  shiny node stata perl ruby spack nix singularity snakemake nextflow poetry pip bash kaggle aws flask cmake
  parallel cp mv ln tar unzip cc gcc g++ clang gfortran nvcc meson ninja sas
subcommands: install create env activate pull build run clone notebook lab sync compose exec
prose_words: is are was will can must should has and or to the of with for in
r_installers: >-
  install.packages( install_github( install_gitlab( install_local( install_deps( ::install( restore( pak(
  pkg_install( biocLite( p_load(
# Programs that never run the project's analysis.
housekeeping: >-
  cd ls pwd echo printf cat head tail less more cp mv rm rmdir mkdir ln touch chmod chown export source . set
  unset alias exit true false test [ [[ find grep sed awk sort uniq cut tr wc tee xargs tar zip unzip gzip gunzip
  bzip2 xz git svn wget curl rsync scp ssh pip pip2 pip3 pipx easy_install conda mamba micromamba poetry pipenv uv
  pdm hatch pixi virtualenv pyenv activate deactivate module apt apt-get yum dnf brew pacman port npm yarn cmake
  configure gcc g++ cc c++ clang gfortran nvcc ld ar pytest py.test nosetests tox nox coverage flake8 black isort
  ruff mypy pylint pre-commit twine sphinx-build sphinx-apidoc mkdocs date sleep wait read which tree pushd popd
  dirname basename realpath readlink hostname nvidia-smi shift trap eval local return command type diff open
  expr continue break getopts let declare seq paste join split cmp du df stat file clear ulimit umask
shell_languages: >-
  sh bash shell console zsh shell-session shellsession sh-session terminal commandline cmd bat batch powershell
  ps1 pwsh shell-script shellscript fish csh tcsh doscon
code_languages: python py python3 python2 pycon ipython ipython3 r julia jl julia-repl matlab octave m
# Blocks that hold neither commands nor code that uses the project.
inert_languages: >-
  bibtex bib tex latex yaml yml json toml ini xml html css csv tsv diff mermaid math dockerfile docker make makefile

# Sentences.
run_verbs: >-
  run rerun running execute executed executing open opening launch launching start_with start_from start_by
  start_here begin_with starting_point entry_point main_script main_file main_notebook master_script knit invoke
  go_through work_through does_all_the_work to_be_run
run_headings: usage run running execute reproduce reproducing replicate how_to_use instructions
in_order: sequentially in_sequence in_order in_the_order in_the_following_order in_numerical_order in_this_order in_numeric_order
programs_in_prose: notebooks scripts each_notebook each_script
# How a paragraph about the data opens, and what counts as a mention of them.
data_subjects: >-
  the_data the_dataset the_datasets our_data our_dataset this_dataset raw_data input_data all_data the_input
  each_input the_corpus data_are data_were data_for data_used data_files processed_data
working_with_data: run running load loading analyze analyzing analyse analysing importing plotting visualizing
data_mentions: data dataset datasets corpus input_file input_files database données datos daten
gpu: gpu gpus cuda nvidia cudnn tpu tpus rocm geforce rtx gtx a100 v100 h100 p100 vram graphics_card

# Sentences in lower case that do what a section on the topic would.
patterns:
  requirements: |
    \b(?:requires?|needs?|depends\ on|relies\ on|tested\ (?:with|on|under|using|in)|dependencies\ (?:are|include))\b
      [^.]{0,60}?\b(?:python|r\ (?:version|\d|\(|>)|matlab|julia|numpy|scipy|pandas|pytorch|tensorflow|cuda|gpu
                    |packages|libraries|toolbox)
    | \b(?:dependencies|packages|libraries)\ (?:needed|required)\b | \brequired\ (?:[\w-]+\ )?(?:packages|libraries)\ (?:are|include)
    | \bfollowing\ (?:[\w-]+\ ){0,2}(?:packages|libraries|dependencies|requirements|prerequisites)\b
    | \b(?:python|matlab|julia|packages|libraries)\b.{0,60}?\ (?:is|are)\ (?:required|needed)
  results: |
    \bexpected\ (?:output|result)
    | \byou\ (?:should|will)\ (?:see|get|obtain)\ (?:[\w-]+\ ){0,4}(?:output|results?|accuracy|plots?|figures?|following)
    | \b(?:outputs?|results?|figures?|plots?)(?:\ files?)?\ (?:should|will)\ (?:look|match|be\ (?:similar|identical|close))
    | \b(?:outputs?|results?|figures?|plots?)\b(?:\ [\w'-]+){0,5}?\ (?:is|are|will\ be)\ (?:[\w-]+\ )?
        (?:saved|written|stored|placed|created|generated)\ (?:in|to|into|under|as)\b
    | \b(?:it|this|script|command|program|run|code|notebook|pipeline|which)\ (?:
        prints|should\ (?:print|output|produce|give|yield|report)|will\ (?:print|output)|outputs
        |(?:produces|generates|writes|(?:will|should)\ (?:produce|generate|write|create))\ (?:[\w-]+\ ){0,3}
          (?:figures?|plots?|tables?|outputs?|results?|following|\S+\.(?:png|pdf|csv|tsv|svg)))\b
  install: |
    (?:^|[.:,]\ |\b(?:please|first|needs?\ to|have\ to|must|should|then|just|simply)\ )install\ (?!it\b)\w
    | \b(?:create|build|set\ up)\ (?:the|a|an)\ (?:new\ )?(?:conda|virtual|python)\ environment
    | \bdockerfile\ is\ (?:provided|included) | \brequires?\ that\ .{1,80}\ installed
    | \b(?:must|should|needs?\ to|can)\ be\ installed | \bhave\ .{1,80}\ installed
  # Sentences that state what a run needs.
  needs_gpu: |
    \b(?:requires?|needs?|must\ have)\b[^.;]{0,50}\b(?:gpus?|graphics\ card)\b
    | \bgpus?\b[^.;]{0,60}\b(?:is|are)\ (?:required|needed|necessary)
  needs_time: |
    \b(?:takes?|took|taking|needs?|needed|requires?|lasts?|runs?|ran|runtime|time|completes?|finish(?:es)?)\b[^;]{0,100}?
      (?:(?<![\w.])\d[\d.]*+\+?\ ?|\b(?:an?|one|two|three|four|five|six|ten|few|several|many|of)\ )
      (?:(?:cpu|gpu|core)[\ -])?(?:minutes?|mins?|hours?|hrs?|h|days?|weeks?)\b(?!\ of\ (?:data|record|observ))
  needs_memory: |
    \b(?:requires?|needs?|at\ least|minimum|peak|uses?|consumes?)\b[^;]{0,80}?
      (?:\d\ ?[gt]i?b?\b[^.;]{0,20}\b(?:v?ram|memory)\b|\b(?:v?ram|memory)\b[^.;]{0,20}\d\ ?[gt]i?b\b)
    | \d\ ?[gt]i?b\b[^.;]{0,20}\b(?:v?ram|memory)\b[^.;]{0,40}\b(?:required|needed|necessary)
  needs_data: |
    \b(?:download(?:ed)?|obtain(?:ed)?)\b.{0,200}\b(?:place|placed|put|copy|move|unzip|extract|unpack|save|stored?|manually)\b
    | \bmanually\ download | \b(?:must|needs?\ to|have\ to|has\ to|should)\ (?:first\ )?(?:be\ downloaded|download)\b
    | ^(?:please\ |first,?\ )?download\ .{0,80}\b(?:data|datasets?|corpus)\b
  not_needed: |
    \b(?:not|no|optional(?:ly)?|without|automatically|recommended|if\ you|script\ will)\b | n't\b
