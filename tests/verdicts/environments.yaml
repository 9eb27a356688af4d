# What counts as declared: the artifact's own tool decides, and its README counts.
# tests/environment/test_own_tools.py compares many more forms with the tools themselves.
- name: install-line-in-the-readme
  files: {README.md: "```sh\npip install tabulate\npython plot.py\n```\n", plot.py: "import tabulate\n"}
  clean: true
  outcome: [success]
- name: version-stated-in-words
  files: {README.md: "# Requirements\n\n- Python 3.11\n- tabulate (0.8.9)\n", plot.py: "import sys, tabulate\nprint(1)\nassert (sys.version_info[1], tabulate.__version__) == (11, '0.8.9')\n"}
  clean: true
  outcome: [success]
- name: readme-chooses-among-the-files
  files: {README.md: "```sh\npip install -r cpu-requirements.txt\npython plot.py\n```\n", cpu-requirements.txt: "six\n", environment.yml: "dependencies: [not-in-any-channel]\n", plot.py: "import six\nprint(1)\n"}
  outcome: [success]
- name: a-mention-declares-nothing
  files: {README.md: "Tables are made with tabulate.\n", plot.py: "import tabulate\nprint(1)\n"}
  at: ["plot.py:1"]
- name: uv-project-that-is-no-package
  files: {pyproject.toml: "[project]\nname = 'p'\nversion = '0'\nrequires-python = '>=3.12'\ndependencies = ['six']\n[tool.uv]\n", main.py: "import six\n", data/a.csv: "a\n", results/b.txt: "x\n"}
  outcome: [success]
- name: python-stated-in-a-subfolder
  files: {README.md: "# Demo\n", small/README.md: "## Requirements\n\nPython 3.6\n\n```\npip install -r requirements.txt\npython train.py\n```\n", small/requirements.txt: "numpy==1.17.2\n", small/train.py: "import numpy\n"}
  clean: true
- name: old-pin-with-no-python-stated
  files: {README.md: "# Demo\n", requirements.txt: "numpy==1.17.2\n", train.py: "import numpy\n"}
  at: ["requirements.txt:1"]
- name: packages-that-come-with-r
  files: {a.R: "library(MASS)\nlibrary(foreign)\nlibrary(nnet)\nprint(ginv(diag(2)))\n"}
  clean: true
- name: package-that-left-cran
  files: {DESCRIPTION: "Package: x\nImports: rgdal\n", a.R: "library(rgdal)\n"}
  at: ["DESCRIPTION:2"]
- name: locked-package-that-left-cran
  files: {renv.lock: '{"Packages": {"rgdal": {"Version": "1.6-7"}}}', a.R: "library(rgdal)\n"}
  clean: true
