# Files that lie in an artifact but are not the project's own. Each value is a list of words, in lower case.

# Caches, checkpoints and installed packages, wherever they lie.
foreign_folders: >-
  .ipynb_checkpoints .virtual_documents __pycache__ node_modules bower_components site-packages
  dist-packages __pypackages__ .tox .nox .eggs .snakemake .pixi .nextflow .rproj.user .mypy_cache .pytest_cache
  .ruff_cache .hypothesis .history .idea .quarto .jupyter_cache .julia .condapkg .trash cmakefiles _build _freeze
  vendor vendors vendored _vendor _vendored third_party third-party thirdparty 3rdparty 3rd_party 3rd-party
foreign_endings: .egg-info .dist-info .egg .rcheck
# The same, and samples that tests feed to the project, known by a folder and its parent.
foreign_pairs: >-
  renv/library renv/staging renv/sandbox renv/python packrat/lib packrat/lib-r packrat/lib-ext packrat/src
  tests/fixtures test/fixtures tests/inputs test/inputs build/lib build/html .dvc/cache .dvc/tmp
# Files that a tool writes into a project.
generated_files: >-
  versioneer.py ez_setup.py distribute_setup.py get-pip.py ah_bootstrap.py .ds_store thumbs.db .rhistory
generated_pairs: renv/activate.r packrat/init.r

# What an environment puts beside its marker (pyvenv.cfg, conda-meta).
environment_folders: >-
  bin lib lib64 Lib Scripts include Include share etc man ssl conda-meta Library DLLs libs Tools tcl pkgs envs
  condabin compiler_compat libexec sbin shell

# Others' code, where the folder holds whole packages. Data in it is still the project's.
external_folders: external externals extern _external _extern external_libs external_code ext_libs
# A folder in one of these is another's where it brings its own licence or is an installed package.
library_folders: >-
  ext deps dependencies lib libs libraries tools toolbox toolboxes contrib submodules subprojects modules
  software utils utilities
# An 'external' folder below one of these is the project's: external data, external examples.
own_parents: data datasets examples docs doc tests test results notebooks analysis figures validation
