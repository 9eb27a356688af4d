- name: invented-producer
  files: {analyse.py: "print(open('data/survey.csv').read())\n", install_deps.sh: "#!/bin/bash\npushd /tmp/\nmkdir build\n"}
  inputs: {data/survey.csv: missing}
- name: folder-made-in-an-unknown-place
  files: {analyse.py: "open('/home/someone/build')\nopen('build')\n", install_deps.sh: "#!/bin/bash\ncd $(mktemp -d)\nmkdir build\n"}
  inputs: {/home/someone/build: missing, build: missing}
- name: folder-made-from-an-empty-default-makes-no-file
  files: {fit.py: "import argparse, os\np = argparse.ArgumentParser()\np.add_argument('--store', default='')\nos.makedirs(p.parse_args().store)\nprint(open('edges.yml').read())\n"}
  inputs: {edges.yml: missing}
- name: folder-is-not-the-file-of-its-name
  files: {a.py: "import os\nos.makedirs('survey')\n", b.py: "open('survey.csv')\n"}
  inputs: {survey.csv: missing}
- name: control-a-followed-write
  files: {a.py: "open('survey.csv', 'w')\n", b.py: "open('survey.csv')\n"}
  inputs: {survey.csv: generated}
  clean: true
  forecast: [success]
- name: documented-order-is-wrong
  files: {README.md: "```sh\npython b.py\npython a.py\n```\n", a.py: "open('survey.csv', 'w')\n", b.py: "open('survey.csv')\n"}
  first: "b.py:1"
- name: first-failure-is-the-earliest
  files: {a.ipynb: {cells: ["from lmfit import Model", "open('absent.csv')"]}, requirements.txt: "six\n"}
  first: "a.ipynb:1"
- name: first-failure-follows-the-steps-and-the-calls
  files: {README.md: "```sh\npython z.py\npython a.py\n```\n", a.py: "import lmfit\n", z.py: "def late():\n    print(depth)\ndef early():\n    open('absent.csv')\nearly()\nlate()\n"}
  first: "z.py:4"
  forecast: [missing_data]
- name: common-stack-stops-only-a-run-as-declared
  files: {fit.py: "import numpy\nprint(numpy.ones(2))\n"}
  forecast: [success]
  as_declared: [missing_module]
- name: documented-script-counts-beside-a-notebook
  files: {README.md: "```sh\npython fit.py\n```\n", fit.py: "open('absent.csv')\n", a.ipynb: {cells: ["print(1)"]}}
  forecast: [missing_data]
- name: fault-off-the-plan
  files: {README.md: "```sh\npython fit.py\n```\n", fit.py: "print(1)\n", old.py: "open('absent.csv')\n"}
  at: ["old.py:1"]
  forecast: [success]
- name: import-in-a-function-that-is-never-called
  files: {fit.py: "def extra():\n    import lmfit\nprint(1)\n"}
  forecast: [success]
- name: folder-made-without-its-parents
  files: {fit.py: "import os\nos.mkdir('out/figures')\n"}
  at: ["fit.py:2"]
- name: inputs-after-a-private-folder
  files: {a.py: "import os\nos.chdir('/home/ann/paper')\nopen('shipped.csv')\nopen('absent.csv')\n", shipped.csv: "x\n1\n"}
  inputs: {shipped.csv: shipped, absent.csv: missing}
- name: removed-in-transformers
  files: {requirements.txt: "torch\ntransformers>=4.25,<5\n", tune.py: "from transformers import AdamW\n"}
  at: ["tune.py:1"]
- name: control-transformers-from-before-the-removal
  files: {requirements.txt: "torch\ntransformers==4.30.2\n", tune.py: "from transformers import AdamW\n"}
  clean: true
- name: removed-keyword-in-scikit-learn
  files: {requirements.txt: "scikit-learn\n", fit.py: "from sklearn.linear_model import RidgeClassifierCV\nRidgeClassifierCV(alphas=[1.0], normalize=True)\n"}
  at: ["fit.py:2"]
- name: removed-from-python
  files: {.python-version: "3.13\n", fit.py: "from distutils.version import LooseVersion\n"}
  at: ["fit.py:1"]
- name: control-setuptools-brings-distutils-back
  files: {.python-version: "3.13\n", requirements.txt: "setuptools\n", fit.py: "from distutils.version import LooseVersion\n"}
  clean: true
- name: removed-module-colour-map-and-frequency
  files: {requirements.txt: "matplotlib\npandas\nsetuptools\n", a.py: "import pkg_resources\nimport pandas as pd\nfrom matplotlib import cm\ncm.get_cmap('jet')\npd.date_range('2020', periods=3, freq='M')\n"}
  at: ["a.py:1", "a.py:4", "a.py:5"]
- name: archive-that-another-script-unpacks
  files: {README.md: "```sh\nbash get.sh\npython fit.py\n```\n", get.sh: "wget https://data.example/d.zip\nunzip d.zip -d data\n", fit.py: "open('data/a.csv')\n"}
  clean: true
- name: archive-does-not-excuse-an-output-folder
  files: {README.md: "```sh\nwget https://data.example/s.tar.gz\ntar -xf s.tar.gz\npython fit.py\n```\n", fit.py: "open('exp/outputs/a.txt', 'w')\n", exp/a.csv: "1\n"}
  at: ["fit.py:1"]
- name: control-a-module-that-is-made-at-run-time
  files: {requirements.txt: "tensorflow\n", fit.py: "from tensorflow.keras.models import Model\nprint(Model)\n"}
  clean: true
