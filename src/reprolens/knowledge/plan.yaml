# The words by which the plan is read. Each value is a list of words, in lower case.
# An underscore joins the words of a phrase.

# By suffix: a script's language, and how it is started where no document says. {} is its path.
scripts:
  py: [python, "python {}"]
  ipy: [python, "ipython {}"]
  r: [r, "Rscript {}"]
  jl: [julia, "julia {}"]
  m: [matlab, "octave --no-gui {}"]
  sh: [shell, "bash {}"]
  bash: [shell, "bash {}"]
  do: [stata, "stata -b do {}"]
  sas: [sas, "sas {}"]
  pl: [perl, "perl {}"]
notebook_suffixes: ipynb rmd qmd
# What starts a workflow that no document gives a command for. {} is its file.
workflow_commands:
  snakemake: snakemake --cores 1 --snakefile {}
  nextflow: nextflow run {}
  dvc: dvc repro
  targets: Rscript -e 'targets::tar_make()'
snakemake_valued: >-
  -s --snakefile -d --directory --configfile --configfiles --profile --workflow-profile -c --cores -j --jobs
  --cluster --cluster-config --executor -e --sdm --software-deployment-method --conda-prefix --conda-frontend
  --singularity-args --apptainer-args --singularity-prefix -w --latency-wait -R --forcerun -U --until --report
  --rerun-triggers --jobname --drmaa --cluster-status --retries --restart-times -T --stats --omit-from --archive
# With one of these a command only prints something, or tidies up.
idle_options: -h --help --version --dry-run --dryrun --dag --rulegraph --list --lint --unlock --report -help

# Programs, by what they do.
compilers: cc c++ gcc g++ clang clang++ gfortran ifort f77 f95 nvcc mpicc mpicxx mpif90 javac rustc mex
# The files that each builder works from.
builders:
  cmake: CMakeLists.txt
  cargo: Cargo.toml
  meson: meson.build
  mvn: pom.xml
  go: go.mod
  configure: configure
compiled_suffixes: .c .cc .cpp .cxx .cu .f .for .f90 .f95 .rs
preparers: mkdir cp mv ln tar unzip gunzip bunzip2 unxz 7z chmod
typesetters: latex pdflatex xelatex lualatex latexmk bibtex biber pandoc sphinx-build mkdocs tectonic doxygen
# These wait for a person, or look after the machine or the code.
not_programs: >-
  vim vi nano emacs gedit code rstudio spyder tensorboard streamlit voila flask uvicorn gradio bokeh panel wandb
  screen tmux ssh salloc squeue scancel man pytest unittest nose doctest pip venv virtualenv ensurepip ipykernel
  build twine spacy nltk http.server visdom.server jupyter-book docker-compose nbdev_test ctest htop watch
containers: docker podman nvidia-docker singularity apptainer
schedulers: sbatch srun qsub bsub
licensed_programs:
  matlab: MATLAB
  stata: Stata
  sas: SAS
  math: Mathematica
  wolframscript: Mathematica
  gams: GAMS
  comsol: COMSOL
  abaqus: Abaqus
  mplus: Mplus
licensed_packages: {gurobipy: Gurobi, gurobi: Gurobi, cplex: CPLEX, docplex: CPLEX, rcplex: CPLEX, mosek: MOSEK, rmosek: MOSEK, mosektools: MOSEK, arcpy: ArcGIS, asreml: ASReml, mplusautomation: Mplus}
# Any shell has these.
shell_variables: home pwd path user oldpwd random shell tmpdir pythonpath ld_library_path conda_prefix hostname uid

# Headings whose commands are no part of the plan, and those whose commands are another way or an extra.
other_headings: >-
  contributing contribute contribution contributions development developers developer developing
  changelog release releasing troubleshooting faq known_issues unit_test unit_tests
  test_suite the_tests running_tests run_tests linting code_style the_docs the_documentation todo uninstall
# Authors often set the rest of a document below one of these.
credit_headings: citation cite citing license licence
spare_headings: >-
  optional alternative alternatively alternatives windows your_own own_data own_dataset custom_data custom_dataset
  custom_datasets customization customisation customizing extending advanced_usage cluster slurm hpc
tool_headings: pip conda anaconda miniconda mamba docker poetry uv source virtualenv venv singularity pipenv

# What the words before a command or a script's name say of it.
alternative: >-
  alternatively alternative alternativelly instead equivalently can_also could_also may_also another_way
  another_option if_you_prefer otherwise cluster slurm hpc
optional: optional optionally your_own on_windows for_windows windows_users if_you_use_windows
forbidding: >-
  do_not_run don_t_run not_be_run not_need_to no_need_to don_t_need_to not_necessary not_have_to don_t_have_to
  without_running not_meant_to cannot_be_run does_not_work never_run called_by is_called be_called deprecated
  not_used no_longer obsolete
run_verbs: run rerun running execute executing launch launching knit knitting invoke submit render
# These tell the reader to run a script only where a purpose or a heading says so.
weak_verbs: use using open opening call start begin source follow
purposes: to_reproduce to_replicate to_generate to_produce to_plot to_train to_create to_obtain to_get to_compute to_evaluate to_simulate
# Between a verb and a name, these show that the file is only spoken of.
pointing: see edit change modify set adjust update inspect check refer specify defined described comment uncomment of import imports calls like than sure
passive: be_run be_executed be_knit be_launched run_this execute_this is_run
principal: >-
  main_script main_file main_notebook main_program main_analysis master_script master_file master_do entry_point
  starting_point does_all runs_all run_all executes_all reproduces_all calls_all all_the_analyses runs_the_entire runs_everything
producing: >-
  generate generates reproduce reproduces produce produces create creates make makes plot plots replicate
  replicates recreate recreates draws computes performs runs
exhibits: figure figures fig figs table tables results
examples: e_g example instance such_as i_e
each: each every corresponding respective any particular individual specific scripts figures
one_session: >-
  without_restarting same_r_session same_session one_r_session single_r_session one_session single_session
  not_restart same_workspace same_r_environment don_t_restart not_clear_the

# A word in capitals, or a word of a path, that stands for a value.
stand_ins: >-
  name path dir directory folder file filename arg args argument arguments option options dataset data model config
  input output id num number n value seed task mode type method exp experiment protocol checkpoint ckpt gpu gpus
  params param key token root threads size epochs x xx xxx xxxx script command url
example_names: input infile inputfile input_file myfile my_file script myscript my_script your_script file filename name foo scriptname script_name program xxx

# Names of scripts and folders.
whole_run: >-
  runall run_all master reproduce replicate replication reproduce_all runme run_me batch do_all make_all
  run_everything pipeline run_pipeline
whole_run_objects: run all do file script code analysis analyses results paper experiments figures simulations main full
analyses: >-
  run main train fit simulate simulation simulations analysis analyse analyze figure figures fig figs plot plots
  table tables experiment experiments evaluate eval results reproduce replicate
# Where nothing else gives an order, scripts go by these words. Those with none come after the early ones.
early_stage: download fetch get prepare preparation prep preprocess preprocessing clean cleaning process make create generate build setup
late_stage: evaluate evaluation eval test inference infer predict analysis analyse analyze
last_stage: plot plots figure figures fig figs table tables results visualize visualise visualization report summary
building: build compile make install setup
fetchers: download fetch get_data getdata get_dataset get_datasets
tidying: mrproper cleanall cleanup veryclean realclean clobber purge wipe push sync submit arxiv
typesetting: to_latex to_bibtex to_markdown to_tex
set_aside: >-
  old backup backups archive archived deprecated obsolete legacy unused temp tmp scratch sandbox trash untitled
  copy original template templates draft drafts wip
library_folders: utils util tools lib libs helpers functions common include ado
code_folders: code src scripts source analysis analyses experiments programs replication notebook notebooks data

# Sentences on what a run needs.
restricted: >-
  confidential restricted proprietary cannot_be_shared cannot_share can_t_share can_t_be_shared not_be_shared
  cannot_be_made not_publicly_available not_public cannot_be_posted cannot_be_distributed cannot_be_redistributed
  cannot_redistribute not_allowed_to not_permitted_to unable_to_share cannot_be_included cannot_be_provided
  cannot_be_released cannot_be_published cannot_provide not_able_to_share under_license under_licence
  use_agreement upon_request on_request reasonable_request controlled_access credentialed nda non_disclosure
not_restricted: >-
  not_confidential no_confidential non_confidential not_restricted no_restricted not_proprietary no_proprietary
  restricted_to restricted_boltzmann restricted_maximum restricted_model restricted_sample restricted_mean
  restricted_cubic non_proprietary non_restricted nor_restricted or_restricted are_included is_included
access: request requests requested apply application applying contact obtain obtained access purchase purchased register email inquiries
# A linked page with one of these in its path gives steps, even where the README gives some too.
step_pages: experiment train eval data figure result prepar analys
