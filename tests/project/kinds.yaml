# Artifacts as people write them, each with the scores that it must get. Files are given as in ../cases.yaml.
# Every artifact also holds fit.py, plot.py and requirements.txt, unless `bare` is set.

# --- Markups
- name: plain-text-with-labels
  files: {README: "TIDEFIT\n\nRequirements: numpy and scipy\n\nInstallation:\n  pip install -r requirements.txt\n\nUsage:\n  python fit.py\n\nOutput:\n  A table of amplitudes.\n"}
  metrics: {doc_structure: 100, install_instructions: 100, usage_examples: 100, expected_outputs: 60}
- name: plain-text-with-capitals-and-numbers
  files: {README.txt: "Tidefit\r\n\r\n1. INSTALLATION\r\nType pip install -r requirements.txt to get the packages.\r\n\r\n2. HOW TO RUN\r\npython fit.py --gauge 4\r\n"}
  metrics: {doc_structure: 50, install_instructions: 100, usage_examples: 100}
- name: plain-text-with-odd-underlines
  files: {ReadMe.TXT: "Tidefit\n~~~~~~~\n\nGetting the code going: setup\n~~~~~~~~~~~~~~~~~~~~~~~~~~~~~\nUse your package manager.\n\n=== Results ===\nThe amplitude is 1.42.\n"}
  metrics: {doc_structure: 50, install_instructions: 30}
- name: html-in-markdown
  files: {README.md: "<h1 align=\"center\">Tidefit</h1>\n\n<h2>Installation</h2>\n<pre><code>pip install -r requirements.txt\n</code></pre>\n\n<details><summary><b>Usage</b></summary>\n\n<code>python fit.py</code>\n\n</details>\n\n<p>The data are in <a href='https://zenodo.org/records/7654321'>this record</a>.</p>\n"}
  metrics: {doc_structure: 50, install_instructions: 100, usage_examples: 100, data_pointer: 100}
- name: html-comment-hides-its-text
  files: {README.md: "# Tidefit\n\n<!--\n## Usage\n\n```\npython fit.py\n```\n-->\n"}
  metrics: {doc_structure: 0, usage_examples: 0}
- name: headings-without-a-space-with-emoji-or-in-bold
  files: {README.md: "#Tidefit\n\n##Dependencies\nnumpy\n\n## :rocket: Quick start 🚀\n\n~~~console\n(venv) $ python fit.py\namplitude 1.42\n~~~\n\n**Results**\n\nThe amplitude is 1.42.\n"}
  metrics: {doc_structure: 75, usage_examples: 100}
- name: subsections-fill-their-parent
  files: {README.md: "# Tidefit\n\n## Installation\n\n### Linux\n\nUse your package manager.\n\n## Usage\n\nTODO\n\n## Results\n\nComing soon!\n"}
  metrics: {doc_structure: 25, expected_outputs: 0}
- name: table-of-contents-is-no-section
  files: {README.md: "# Tidefit\n\n- [Installation](#installation)\n- [Usage](#usage)\n- [Results](#results)\n"}
  metrics: {doc_structure: 0}
- name: title-gives-no-topic
  files: {README.md: "# Results and data for running tides\n\nFits a harmonic model to what twelve gauges saw.\n"}
  metrics: {doc_structure: 0, data_description: 0, expected_outputs: 0}
- name: sections-known-by-their-bodies
  files: {README.md: "# Tidefit\n\n## First\n\n    pip install -r requirements.txt\n\n## Then\n\n    python fit.py\n"}
  metrics: {doc_structure: 50}
- name: another-language
  files: {README.md: {text: "# Marées\n\n## Prérequis\n\nnumpy\n\n## Utilisation\n\nVoir l'article.\n\n## Résultats\n\nL'amplitude vaut 1,42.\n", encoding: cp1252}}
  metrics: {doc_structure: 75}
- name: rst-with-prompts-references-and-sphinx-options
  files: {README.rst: "=======\nTidefit\n=======\n\nSetup\n=====\n\n.. code-block:: console\n   :caption: Linux\n\n   $ pip install -r requirements.txt\n\nRun ``python fit.py``. The data are at `Dryad`_.\n\n.. _Dryad: https://doi.org/10.5061/dryad.abc123\n"}
  metrics: {install_instructions: 100, usage_examples: 100, data_pointer: 100}
- name: asciidoc
  files: {README.adoc: "= Tidefit\n\n== Installation\n\n[source,sh]\n----\npip install -r requirements.txt\n----\n\n== Usage\n\nSee the paper.\n"}
  metrics: {doc_structure: 50, install_instructions: 100}
- name: org-mode
  files: {README.org: "#+TITLE: Tidefit\n* Usage\n#+BEGIN_SRC sh\npython fit.py\n#+END_SRC\n"}
  metrics: {doc_structure: 25, usage_examples: 100}

# --- Which documents are the README
- name: readme-in-dot-github
  files: {.github/README.md: "# Tidefit\n\n## Usage\n\n`python fit.py`\n"}
  metrics: {usage_examples: 100}
- name: install-document-beside-the-readme
  files: {README.md: "# Tidefit\n", INSTALL: "Use your package manager to get numpy.\n"}
  metrics: {doc_structure: 25, install_instructions: 30}
- name: document-linked-through-the-code-host
  files: {README.md: "# Tidefit\n\nSee the [guide](https://github.com/lab/tidefit/blob/main/doc/User%20Guide.md#top).\n", doc/User Guide.md: "```\npython fit.py\n```\n"}
  metrics: {usage_examples: 100}
- name: unlinked-documents-and-those-for-contributors-do-not-count
  files: {README.md: "# Tidefit\n\nSee [how to contribute](CONTRIBUTING.md).\n", CONTRIBUTING.md: "## Setup\n\n`pip install -r requirements.txt`\n", docs/usage.md: "`python fit.py`\n"}
  metrics: {doc_structure: 0, install_instructions: 0, usage_examples: 0}
- name: project-wrapped-in-a-folder
  bare: true
  files: {tidefit-1.0/README.md: "# Tidefit\n\n## Usage\n\n`python main.py`\n", tidefit-1.0/main.py: "print(1)\n", tidefit-1.0/COPYING: "Anyone may use this work freely.\n"}
  metrics: {usage_examples: 100, execution_entry_point: 100, reuse_metadata: 40}

# --- Commands
- name: tests-and-listings-are-not-usage
  files: {README.md: "# Tidefit\n\n```\nfit.py      fits the model\nplot.py - draws it\n```\n\n## Running the tests\n\n```\npython -m pytest\npython tests/test_fit.py\n```\n", tests/test_fit.py: "def test_fit():\n    assert True\n"}
  metrics: {usage_examples: 0, doc_structure: 0, execution_entry_point: 0}
- name: setup-py-is-not-usage
  files: {README.md: "# Tidefit\n\n```\n$> python setup.py install\n```\n", setup.py: "from setuptools import setup\nsetup(name='tidefit', install_requires=['numpy'])\n"}
  metrics: {usage_examples: 0, install_instructions: 100}
- name: several-steps
  files: {README.md: "# Tidefit\n\n1. `conda create -n tide python=3.11`\n2. `conda activate tide`\n3. `conda install numpy`\n"}
  metrics: {install_instructions: 70, doc_structure: 25}
- name: r-session-installs-and-sources
  files: {README.md: "# Tidefit\n\n```r\n> install.packages(c('zoo', 'ggplot2'))\n```\n\nThen:\n\n```\nRscript analysis/fit.R\n```\n", analysis/fit.R: "print(1)\n"}
  metrics: {install_instructions: 70, usage_examples: 100, execution_entry_point: 80}
- name: r-package-from-github
  files: {README.md: "# tidefit\n\n```r\nremotes::install_github('lab/tidefit')\n```\n\n```r\nlibrary(tidefit)\nfit(1:9)\n```\n", DESCRIPTION: "Package: tidefit\nVersion: 0.1\nImports: zoo\n"}
  metrics: {install_instructions: 100, usage_examples: 60}
- name: julia-prompt
  files: {README.md: "# Tidefit\n\n```\n(@v1.9) pkg> instantiate\n```\n", Project.toml: "[deps]\nCSV = \"11111111-2222-4333-8444-555555555555\"\n"}
  metrics: {install_instructions: 100}
- name: console-script
  files: {README.md: "# Tides\n\n```\ntf-run --gauge <number> \\\n  --plot\n```\n", pyproject.toml: "[project]\nname = 'tides'\nversion = '1'\n[project.scripts]\ntf-run = 'fit:go'\n"}
  metrics: {usage_examples: 100}
- name: module-with-an-environment-variable
  files: {README.md: "# Tidefit\n\n```bash\nCUDA_VISIBLE_DEVICES=0 python -m tide.train\n```\n", tide/__init__.py: "", tide/train.py: "print(1)\n"}
  metrics: {usage_examples: 100, execution_entry_point: 80}
- name: windows-prompt
  files: {README.md: "# Tidefit\n\n```\nC:\\tide> python src\\go.py\n```\n", src/go.py: "print(1)\n"}
  metrics: {usage_examples: 100}
- name: make-targets
  files: {README.md: "# Tidefit\n\n`make env`, then `make figures`.\n", Makefile: "PY ?= python3\n.PHONY: env\nenv:\n\tpip install -r requirements.txt\nfigures: out.png\n%.png: plot.py\n\t@$(PY) $< > $@\n"}
  metrics: {install_instructions: 100, usage_examples: 100, workflow_orchestration: 80, execution_entry_point: 100}
- name: prose-names-the-first-notebook
  files: {README.md: "# Tidefit\n\nStart with [the first notebook](nb/01%20load.ipynb).\n", nb/01 load.ipynb: {cells: ["x = 1"]}}
  metrics: {execution_entry_point: 80, usage_examples: 0}
- name: prose-that-only-names-a-script
  files: {README.md: "# Tidefit\n\nThe model is in fit.py. Python is a language that we like.\n"}
  metrics: {execution_entry_point: 0, usage_examples: 0}
- name: doctest-snippet
  files: {README.rst: "Tidefit\n=======\n\n>>> import fit\n>>> fit.go()\n1.42\n"}
  metrics: {usage_examples: 60}
- name: run-tests-and-a-main-that-only-defines-start-nothing
  files: {run_tests.sh: "pytest\n", main.py: "# to do\n"}
  metrics: {execution_entry_point: 0}
- name: main-in-r
  files: {main.R: "x <- 1\nprint(x)\n"}
  metrics: {execution_entry_point: 100}

# --- Data
- {name: figshare, files: {README.md: "Download the [dataset](https://figshare.com/articles/dataset/Tides/123456).\n"}, metrics: {data_pointer: 100}}
- {name: typed-doi, files: {README.md: "Raw recordings: doi:10.5281/zenodo.7654321\n"}, metrics: {data_pointer: 100}}
- {name: dataverse, files: {README.md: "See https://dataverse.harvard.edu/dataset.xhtml?persistentId=doi:10.7910/DVN/ABCDEF\n"}, metrics: {data_pointer: 100}}
- {name: lone-link-under-a-heading, files: {README.md: "# T\n\n## Data availability\n\n<https://osf.io/ab12c/>\n"}, metrics: {data_pointer: 100}}
- {name: institutional-doi, files: {README.md: "The data are deposited at https://doi.org/10.99999/tide.17.\n"}, metrics: {data_pointer: 100}}
- {name: software-record, files: {README.md: "This code is archived at https://doi.org/10.5281/zenodo.7654321. The data come from gauges.\n"}, metrics: {data_pointer: 0}}
- {name: paper-about-data, files: {README.md: "The data are described in https://doi.org/10.1038/s41597-020-0001-1 and https://arxiv.org/abs/2001.00001.\n"}, metrics: {data_pointer: 0}}
- {name: library-for-data, files: {README.md: "We load the data with [xarray](https://github.com/pydata/xarray).\n"}, metrics: {data_pointer: 0}}
- {name: bioproject, files: {README.md: "Reads: PRJNA123456.\n"}, metrics: {data_pointer: 80}}
- {name: array-express, files: {README.md: "Counts are in ArrayExpress (E-MTAB-5061).\n"}, metrics: {data_pointer: 80}}
- {name: openneuro, files: {README.md: "We use OpenNeuro ds000117.\n"}, metrics: {data_pointer: 80}}
- {name: pride, files: {README.md: "Spectra are in PRIDE, PXD012345.\n"}, metrics: {data_pointer: 80}}
- {name: hub, files: {README.md: "We train on https://huggingface.co/datasets/lab/tides.\n"}, metrics: {data_pointer: 80}}
- {name: kaggle-by-owner, files: {README.md: "The data are from https://www.kaggle.com/lab/tides.\n"}, metrics: {data_pointer: 80}}
- {name: code-host, files: {README.md: "The data are available at https://github.com/lab/gauges.\n"}, metrics: {data_pointer: 60}}
- {name: cloned-data, files: {README.md: "# T\n\nGet the data:\n\n```\ngit clone https://github.com/lab/gauge-data.git\n```\n"}, metrics: {data_pointer: 60}}
- {name: shared-drive, files: {README.md: "The dataset is large. Get it [here](https://drive.google.com/file/d/1abc/view).\n"}, metrics: {data_pointer: 40}}
- {name: readme-download-is-no-script, files: {README.md: "# T\n\n```\nwget https://files.riverlab.example/levels.csv\n```\n"}, metrics: {data_pointer: 40, data_acquisition_script: 0}}
- {name: record-in-the-data-readme, files: {data/README.md: "Fetch https://zenodo.org/records/7654321 into this folder.\n"}, metrics: {data_pointer: 100, data_description: 40}}
- {name: raw-file-read-by-code, files: {go.py: "import pandas as pd\npd.read_csv('https://raw.githubusercontent.com/lab/g/main/levels.csv')\n"}, metrics: {data_pointer: 60, data_acquisition_script: 100}}
- {name: read-by-pattern, files: {raw/a.nc: "CDF1234", go.py: "import glob\nfor p in glob.glob('raw/*.nc'):\n    print(p)\n"}, metrics: {data_pointer: 60}}
- {name: read-by-r, files: {levels.rds: "12345", go.R: "x <- readRDS('levels.rds')\n"}, metrics: {data_pointer: 60}}
- {name: results-and-fixtures-are-not-inputs, files: {results/fit.csv: "a,b\n1,2\n", tests/data/x.csv: "a,b\n1,2\n", notes.txt: "call the harbour\n"}, metrics: {data_pointer: 0, expected_outputs: 100}}
- {name: makefile-downloads, files: {Makefile: "URL = https://zenodo.org/records/1/files/levels.csv\ndata/levels.csv:\n\tcurl -L -o $@ $(URL)\n"}, metrics: {data_acquisition_script: 100, data_pointer: 100, workflow_orchestration: 0}}
- {name: snakefile-downloads, files: {workflow/Snakefile: "rule get:\n    output: 'a.csv'\n    shell: 'wget -O {output} https://files.riverlab.example/a.csv'\n"}, metrics: {data_acquisition_script: 100, workflow_orchestration: 100, execution_entry_point: 100}}
- {name: datalad, files: {.datalad/config: "[datalad \"dataset\"]\n\tid = 1234\n"}, metrics: {data_acquisition_script: 100}}
- {name: dvc-that-tracks-nothing, files: {.dvc/config: "[core]\n", a.csv.dvc: ""}, metrics: {data_acquisition_script: 0}}
- {name: data-txt-that-is-the-data, files: {data.txt: "1.2 1.9 2.4 2.0 1.1 0.4 0.2\n"}, metrics: {data_description: 0, data_pointer: 25}}
- {name: data-dictionary, files: {docs/data_dictionary.csv: "column,meaning\ntime,the moment of the reading\n"}, metrics: {data_description: 40}}
- {name: data-analysis-is-no-mention, files: {README.md: "# T\n\nA tool for data analysis.\n\n## Data structures\n\nA gauge is a tuple.\n"}, metrics: {data_description: 0}}
- name: datasheet-in-rst
  files: {docs/dataset.rst: "Dataset\n=======\n\nEach file holds the hourly water levels of one gauge, with a time column in UTC and a level column in metres. The harbour office recorded them over six years, about fifty thousand rows each.\n"}
  metrics: {data_description: 70}

# --- Workflows
- {name: nextflow, files: {main.nf: "process FIT {\n  script: 'python fit.py'\n}\n"}, metrics: {workflow_orchestration: 100, execution_entry_point: 100}}
- {name: cwl, files: {flows/fit.cwl: "cwlVersion: v1.2\nclass: Workflow\n"}, metrics: {workflow_orchestration: 100, execution_entry_point: 0}}
- {name: wdl, files: {fit.wdl: "version 1.0\nworkflow fit {\n}\n"}, metrics: {workflow_orchestration: 100}}
- {name: dvc-stages, files: {dvc.yaml: "stages:\n  fit:\n    cmd: python fit.py\n"}, metrics: {workflow_orchestration: 100}}
- {name: targets, files: {_targets.R: "library(targets)\nlist(tar_target(x, 1))\n"}, metrics: {workflow_orchestration: 100}}
- {name: commented-snakefile, files: {Snakefile: "# rule all:\n"}, metrics: {workflow_orchestration: 0}}
- {name: justfile, files: {justfile: "run gauge='4':\n    python fit.py {{gauge}}\n"}, metrics: {workflow_orchestration: 80, execution_entry_point: 100}}
- {name: taskfile, files: {Taskfile.yml: "version: '3'\ntasks:\n  default:\n    cmds:\n      - python fit.py\n"}, metrics: {workflow_orchestration: 80}}
- {name: only-compiling-and-testing, files: {Makefile: "all: solver\nsolver: a.o\n\t$(CC) -o $@ $^\ntest: solver\n\t./solver\n\tpython -m pytest\npaper.pdf: paper.tex\n\tpdflatex paper\n"}, metrics: {workflow_orchestration: 0, execution_entry_point: 0}}
- {name: python-driver, files: {pipeline.py: "import subprocess, sys\nsubprocess.run([sys.executable, 'fit.py'])\nsubprocess.run(['python', 'plot.py'])\n"}, metrics: {workflow_orchestration: 70}}
- {name: python-driver-with-a-loop, files: {run_all.py: "import subprocess\nfor step in ['fit.py', 'plot.py']:\n    subprocess.run(['python', step], check=True)\n"}, metrics: {workflow_orchestration: 70}}
- {name: r-driver, files: {00_master.R: "source('01_clean.R')\nsource('02_fit.R')\n", 01_clean.R: "print(1)\n", 02_fit.R: "print(2)\n"}, metrics: {workflow_orchestration: 70, execution_entry_point: 100}}
- {name: loop-over-notebooks, files: {go.sh: "for n in *.ipynb; do jupyter nbconvert --execute \"$n\"; done\n", a.ipynb: {cells: ["1"]}}, metrics: {workflow_orchestration: 70}}
- {name: one-step-is-no-workflow, files: {run.sh: "#!/bin/sh\npip install -r requirements.txt\npython fit.py\n"}, metrics: {workflow_orchestration: 0, execution_entry_point: 100}}

# --- Signals and metadata
- {name: gitlab, files: {.gitlab-ci.yml: "test:\n  script:\n    - pytest\n"}, metrics: {ci_presence: 100}}
- {name: gitlab-without-a-job, files: {.gitlab-ci.yml: "stages: [test]\n.hidden:\n  script: [pytest]\n"}, metrics: {ci_presence: 0}}
- {name: circleci, files: {.circleci/config.yml: "jobs:\n  build:\n    steps: [checkout]\n"}, metrics: {ci_presence: 100}}
- {name: travis, files: {.travis.yml: "language: r\n"}, metrics: {ci_presence: 100}}
- {name: azure, files: {azure-pipelines.yml: "steps:\n- script: pytest\n"}, metrics: {ci_presence: 100}}
- {name: jenkins, files: {Jenkinsfile: "pipeline { stages { stage('t') { steps { sh 'pytest' } } } }\n"}, metrics: {ci_presence: 100}}
- {name: dependabot-is-no-ci, files: {.github/dependabot.yml: "version: 2\nupdates: [{package-ecosystem: pip}]\n"}, metrics: {ci_presence: 0}}
- {name: broken-ci-is-unknown, files: {.github/workflows/a.yaml: "jobs: [\n"}, metrics: {ci_presence: null}}
- {name: zenodo-and-r-citation, files: {.zenodo.json: '{"title": "Tidefit"}', inst/CITATION: "bibentry(title = 'Tidefit', year = 2024)\n"}, metrics: {reuse_metadata: 70}}
- {name: placeholder-licence, files: {LICENCE.txt: "TODO: choose a licence\n", references.bib: "@article{a, title={A}}\n"}, metrics: {reuse_metadata: 0}}
- {name: reference-outputs, files: {tests/expected/fit.txt: "1.42\n"}, metrics: {expected_outputs: 100}}
- {name: figure-scripts-are-no-results, files: {figures/fig1.py: "print(1)\n", results/README.md: "Results go here.\n"}, metrics: {expected_outputs: 0}}
- {name: result-shown-in-the-readme, files: {README.md: "# T\n\nThe fit looks like this:\n\n![fitted curve](img/a.png)\n", img/a.png: "12345"}, metrics: {expected_outputs: 60}}
- {name: logo-in-a-figures-folder, files: {README.md: "# T\n\n![](figs/tf.png)\n", figs/tf.png: "12345"}, metrics: {expected_outputs: 0}}
- {name: loose-result, files: {results_2020.csv: "a,b\n1,2\n"}, metrics: {expected_outputs: 40}}
- {name: ini-config, files: {settings.ini: "[fit]\nwindow = 24\n", go.py: "import configparser\nc = configparser.ConfigParser()\nc.read('settings.ini')\n"}, metrics: {config_externalised: 100}}
- {name: json-config, files: {params.json: '{"window": 24}', go.R: "p <- jsonlite::fromJSON('params.json')\n"}, metrics: {config_externalised: 100}}
- {name: hydra, files: {conf/config.yaml: "window: 24\n", go.py: "import hydra\n@hydra.main(config_path='conf', config_name='config')\ndef go(c): pass\n"}, metrics: {config_externalised: 100}}
- {name: snakemake-config, files: {Snakefile: "configfile: 'config.yaml'\nrule a:\n    shell: 'true'\n", config.yaml: "window: 24\n"}, metrics: {config_externalised: 100}}
- {name: environment-file-holds-no-parameters, files: {environment.yml: "dependencies:\n  - numpy\n", go.py: "print(open('environment.yml').read())\n"}, metrics: {config_externalised: 0}}
- {name: secret-in-yaml, bare: true, files: {a.py: "x = 1\n", conf/db.yaml: "password: q7Vt2mZx9LpR4wKd\n"}, metrics: {no_hardcoded_credentials: 50}}
- {name: gpu-dependency-unstated, files: {requirements.txt: "cupy\n"}, metrics: {hardware_requirements: 0}}
- {name: gpu-stated-in-the-environment, files: {environment.yml: "dependencies:\n  - cudatoolkit=11.8\n", go.py: "import torch\ntorch.ones(1).cuda()\n"}, metrics: {hardware_requirements: 100}}
- name: seed-set-by-a-helper-or-two-imports-up
  files:
    util.py: "import random\ndef set_seed(n):\n    random.seed(n)\n"
    a.py: "import random\nfrom util import set_seed\nimport pkg.b\nset_seed(1)\nprint(random.random())\n"
    pkg/b.py: "from . import c\n"
    pkg/c.py: "import random\ndef f():\n    return random.random()\n"
    lone.py: "import random\nprint(random.random())\n"
    other.R: "print(runif(1))\n"
  metrics: {seed_management: 50}
- name: seed-set-by-the-r-script-that-sources
  files: {a.R: "set.seed(1)\nsource('b.R')\n", b.R: "print(runif(1))\n"}
  metrics: {seed_management: 100}

# --- What is the project's own
- {name: conda-environment, files: {tide/conda-meta/history: "x", tide/lib/python3.9/a.py: &home "P = '/home/lab7/x'\n", tide/bin/tool.py: *home}, metrics: {no_absolute_paths: 100}}
- {name: vendored, files: {third_party/x/a.py: *home, external/solver/a.py: *home, node_modules/a/b.py: *home, renv/library/zoo/R/a.R: "setwd('/home/lab7')\n"}, metrics: {no_absolute_paths: 100}}
- {name: library-with-its-own-licence, files: {lib/solver/LICENSE: "MIT License", lib/solver/a.py: *home}, metrics: {no_absolute_paths: 100}}
- {name: own-lib-and-external-data, bare: true, files: {lib/a.py: *home, data/external/get/a.py: *home, venv/a.py: *home}, metrics: {no_absolute_paths: 0}}
- {name: copies-that-tools-leave, files: {build/lib/a.py: *home, a-checkpoint.ipynb: {cells: [*home]}, pkgs/tqdm/__init__.py: *home, pkgs/yaml/__init__.py: *home, pkgs/timm/__init__.py: *home}, metrics: {no_absolute_paths: 100}}

# --- Unreadable
- name: readme-that-cannot-be-read
  files: {README.md: {text: "\0\0\0\x01binary", encoding: latin-1}}
  metrics: {doc_structure: null, install_instructions: null, usage_examples: null}
- name: only-code-is-unreadable
  bare: true
  files: {a.ipynb: "{"}
  metrics: {no_absolute_paths: null, silent_failure_masking: null, seed_management: null, notebook_exec_order: null}

# --- More on sections
- name: text-between-two-rules
  files: {README.md: "---\ntitle: Usage\n---\n# T\n\n---\n## Installation\nUse pip.\n\n---\n## Results\n1.42\n"}
  metrics: {doc_structure: 50}
- name: a-shell-in-a-container-is-not-usage
  files: {README.md: "# Tidefit\n\n## Usage\n\n```\ndocker run -it lab/tidefit /bin/bash\n```\n"}
  metrics: {usage_examples: 0}
- name: the-project-run-in-its-container
  files: {README.md: "# Tidefit\n\n```\ndocker run --rm lab/tidefit --gauge 4\n```\n"}
  metrics: {usage_examples: 100}
- name: data-sources-under-acknowledgements
  files: {README.md: "# T\n\n## Acknowledgements\n\nData sources:\n\n- [Gauges](https://doi.org/10.6084/m9.figshare.1)\n"}
  metrics: {data_pointer: 100}
- name: installing-without-dependencies-is-one-step
  files: {README.md: "# Tidefit\n\n```\nconda install numpy\npip install tidefit --no-deps\n```\n"}
  metrics: {install_instructions: 70, env_bootstrap: 0}
- name: output-that-starts-with-a-module-name
  files: {README.md: "# T\n\n## Notes\n\n```\nFit will use these: [a, b]\n```\n"}
  metrics: {usage_examples: 0}
- name: a-folder-for-work-on-data-holds-no-data-document
  files: {data_labeling/README.md: "How to draw masks with our tool.\n"}
  metrics: {data_description: 0}
- name: notebooks-in-their-order
  files: {README.md: "# T\n\nGo through the notebooks sequentially.\n", 1.ipynb: {cells: ["1"]}}
  metrics: {execution_entry_point: 80}
- {name: tests-in-other-languages, files: {t/a.t: "use Test::More;\n", test/solver_test.cpp: "TEST(A, b) {}\n", test/util.cpp: "int f();\n"}, metrics: {test_file_presence: 100}}
- {name: config-with-its-own-suffix, files: {config.period: "years = 2011\n", go.py: "FILE = 'config.period'\n"}, metrics: {config_externalised: 100}}
- {name: text-saved-as-rtf, files: {README.rtf: "Usage:\n  [me@login tide]$ python fit.py\n"}, metrics: {usage_examples: 100}}
- {name: python-from-the-system-in-a-recipe, files: {Dockerfile: "FROM centos:7\nRUN yum -y install python36\n"}, metrics: {python_version_declared: 100}}
- {name: an-archive-name-states-no-version, files: {README.md: "Count the lines of Python-2.4.2.tar.bz2.\n"}, metrics: {python_version_declared: 0}}
- name: sections-below-the-table-of-contents
  files: {README.md: "## T\n\n## Table of contents\n\n- [Usage](#usage)\n\n### Usage\n\n`python fit.py`\n"}
  metrics: {doc_structure: 25, usage_examples: 100}
- name: a-bold-line-ends-the-one-before
  files: {README.md: "# T\n\n**Data**\n\nTwelve gauges.\n\n**Speed**\n\nIt is a quick program, and much quicker than those that came before it, as all who have tried it will tell you.\n"}
  metrics: {data_description: 20}
- name: notebook-named-without-its-suffix
  files: {README.md: "# T\n\nFirst run the clean notebook.\n", clean.ipynb: {cells: ["1"]}}
  metrics: {execution_entry_point: 80}

- name: a-cargo-project-has-its-build
  bare: true
  files: {README.md: "# Sim\n\n```sh\ncargo build --release\ncargo run\n```\n", Cargo.toml: "[package]\nname = 'sim'\n", src/main.rs: "fn main() {}\n"}
  metrics: {install_instructions: 100, env_bootstrap: 100, usage_examples: 100, execution_entry_point: 100}
- name: a-cmake-project-has-its-build
  bare: true
  files: {README.md: "# Sim\n\n```sh\ncmake -B build\ncmake --build build\n./build/sim\n```\n", CMakeLists.txt: "project(sim C)\n", sim.c: "int main() {}\n"}
  metrics: {install_instructions: 100, env_bootstrap: 100, usage_examples: 100}
- name: a-makefile-for-one-c-file-among-scripts-builds-no-environment
  files: {Makefile: "a.so: a.c\n\tcc -shared a.c -o a.so\n", a.c: "int a;\n"}
  metrics: {env_bootstrap: 0}
