# What the names of files and folders say. Each value is a list of words, in lower case.
# An underscore joins the words of a phrase.

# Folders, by their whole names.
# 'tables' alone names results; 'lookup_tables' does not.
whole_results: tables reports graphs charts
tests: test tests testing unittest unittests unit_tests unit-tests testthat test_data testdata test-data fixtures
docs: doc docs documentation man _static _images _templates _site vignettes sphinx website site
tooling: >-
  .github .gitlab .circleci .vscode .devcontainer .binder binder ci .ci devtools conda-recipe conda.recipe recipe
  docker cmake debian
# Folders, by a word in their names. 'figure_scripts' holds code.
code_folders: code codes scripts script src utils tools loaders loader
data_work: >-
  labeling labelling viz visualization visualisation io processing preprocessing wrangling generation generator
  analysis plotting preparation prep cleaning loading augmentation science
data: data dataset datasets input inputs rawdata raw corpus corpora database databases db measurements
results: >-
  result results output outputs out figure figures fig figs plot plots expected reference_output
  reference_outputs baseline_images golden predictions supplementary_tables
examples: example examples tutorial tutorials demo demos vignettes cookbook walkthrough walkthroughs quickstart
weights: >-
  weights weight checkpoint checkpoints ckpt ckpts pretrained pre_trained trained model models saved_model

document_suffixes: md markdown mdown mkd mdx rst rest txt text adoc asciidoc org rmd qmd
formatted_suffixes: pdf rtf doc docx odt pages
# In a document's name, these show that it is about code and not about the data.
code_documents: >-
  api loader loaders dataloader frame structure structures type types model class classes module modules utils
  license licence agreement changelog requirements
data_documents: >-
  data dataset datasets datasheet codebook datadictionary datacard
# Descriptions that are kept as tables or records.
data_tables: data_dictionary data-dictionary datadictionary codebook datapackage dataset_description croissant
# In a data folder, or beside a word for data, these name a description in any format.
descriptions: readme description descriptions dictionary codebook datasheet datapackage about info

# Files that are data only where they lie in a data folder or the code reads them.
weak_data_suffixes: >-
  txt json xml png jpg jpeg zip tar tgz gz bz2 xz 7z rar zst mp3 mp4 avi wav fit root pt pth ckpt safetensors
  onnx joblib
not_data_names: >-
  requirements readme license licence cmakelists manifest package codemeta zenodo runtime apt environment logo
  version changelog authors copying notice citation makefile snakefile dockerfile placeholder gitkeep
image_suffixes: png jpg jpeg gif svg pdf eps tif tiff webp
result_suffixes: pdf svg eps gif html out log tex md fig ps xvg
result_names: result results output outputs fig figure plot expected predictions scores metrics table
# Pictures that show no result.
decorations: >-
  logo logos icon icons favicon banner badge badges avatar header schematic schema diagram architecture overview
  workflow pipeline framework flowchart abstract scheme cover sponsor funding button launch
shows_results: >-
  result results output outputs plot plots accuracy performance comparison curve curves prediction
  predictions heatmap benchmark example produces produce generates yields umap tsne
badge_hosts: >-
  shields.io badge travis-ci codecov.io coveralls.io circleci.com appveyor.com pepy.tech mybinder.org
  colab.research.google.com licensebuttons.net creativecommons.org joss.theoj.org gitter.im fury.io
weight_suffixes: pt pth ckpt safetensors onnx caffemodel keras pb tflite weights gguf pdparams
# Weights, where the name or the folder says so.
weak_weight_suffixes: h5 hdf5 pkl pickle joblib bin npz model sav rds tar
linked_weights: >-
  weights checkpoint checkpoints pretrained pre_trained trained_model trained_models model_zoo trained_network

# Top-level scripts that start the work.
entry_scripts: >-
  run main runall runme reproduce replicate master pipeline workflow start launch execute driver app make
not_entry_scripts: test tests docker jupyter lint install setup docs notebook container server env ci release
pipeline_scripts: runall all reproduce replicate master pipeline workflow
run_tasks: run reproduce replicate analysis analyse analyze pipeline experiments results figures train main start
# Tasks and scripts that look after the code and do not run the analysis.
chores: >-
  test tests check lint format fmt style clean distclean install uninstall setup env environment venv deps
  requirements docs doc html help release dist publish upload coverage cov version bump docker ci package sdist
  wheel depend tags deploy serve

config_names: >-
  .env .renviron .netrc .pypirc .npmrc .pgpass .envrc credentials credentials.json kaggle.json token.json
  secrets.json client_secret.json client_secrets.json service_account.json service-account.json auth.json
# Configuration of tools and environments, which holds no parameters of the analysis.
tool_configs: >-
  environment env conda pyproject setup tox mkdocs meta pixi docker compose codecov pytest mypy ruff readthedocs
  travis appveyor lock citation dvc pipfile project manifest logging
parameter_names: config configs conf cfg configuration settings setting params parameters param options hparams hyperparameters
config_readers: yaml ruamel configparser ConfigParser tomllib toml tomli hydra omegaconf gin dynaconf yacs sacred config TOML YAML

licences: license licence licenses licences copying unlicense copyright
citations: citation citations cite

# Dependencies that use a GPU, and those that state the need for one.
gpu_packages: cupy pycuda cudf cuml cugraph jcuda gpur gputools flash-attn deepspeed bitsandbytes apex tensorrt
gpu_statements: cuda cudatoolkit cudnn nvidia rocm nvcc nccl

# Scripts that set the project up, and those that look after it in other ways.
installers: install installer installation setup bootstrap build requirements dependencies deps env environment
upkeep: depend install installer installation compile lint release conftest run_tests runtests run_test unittest setup_env
not_setup: test tests check lint format docs doc html clean distclean mrproper cleanall uninstall help release publish data download
# Files that are run only to load what they define, and scripts that say that they run everything.
helpers: util utils utilities helper helpers functions func funcs common config settings lib libs packages theme
whole_run: runall run_all reproduce replicate run_pipeline run_analysis run_workflow
not_data_suffixes: >-
  py pyc pyx ipynb r rmd qmd jl m sh bash pl c cc cpp h hpp f f90 java js ts css html md rst tex bib pdf doc docx
  ppt pptx svg ico eps gif ttf otf woff woff2 log in lock dvc cff sql ddl mplstyle bat so dll exe jar ui smk nf cmake
figure_folders: graphs charts figure figures fig figs plot plots
shown_suffixes: png jpg jpeg gif svg pdf eps tif tiff html fig ps mp4

# Tests in other languages, and what their frameworks have them say.
other_test_suffixes: .c .cc .cpp .cxx .f90 .pf .java .scala .js .ts .go .rs .t .bats
test_marks: >-
  TEST( TEST_F( TEST_P( TEST_CASE( BOOST_AUTO_TEST_CASE START_TEST @Test @test #[test] *testing.T Test::More
  Test::Simple describe( AnyFunSuite new_unittest(
