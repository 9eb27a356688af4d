# Code that must be read whole, and commands that are followed into it.

- name: lazy-import
  files: {fit.py: "lazy from lmfit import Model\nprint(Model)\n", requirements.txt: "six\n"}
  at: ["fit.py:1"]
- name: nested-quotes-hide-nothing
  files: {fit.py: "row = {'#': 1}\nprint(f\"{row[\"#\"]} runs\")\nopen(\"absent.csv\")\n"}
  at: ["fit.py:3"]
- name: python-2-is-followed
  files: {fit.py: "try:\n    print 'a', 0777\nexcept IOError, (a, b):\n    pass\nopen('absent.csv')\n", .python-version: "2.7\n"}
  at: ["fit.py:5"]
- name: python-2-handler-that-python-3-would-parse
  files: {fit.py: "try:\n    print(1)\nexcept IOError, error:\n    print(error)\n"}
  at: ["fit.py:3"]
- name: marimo-cells-run-in-the-order-of-their-needs
  files:
    requirements.txt: "marimo\n"
    a.py: |
      import marimo
      app = marimo.App()
      @app.cell
      def _(name):
          open(name)
          return
      @app.cell
      def _():
          name = 'absent.csv'
          return (name,)
      if __name__ == '__main__':
          app.run()
  at: ["a.py:5"]
- name: myst-notebook
  files:
    a.md: "---\nkernelspec:\n  name: python3\n---\n```{code-cell}\n:tags: [hide-input]\n%matplotlib inline\nopen('absent.csv')\n```\n"
  at: ["a.md:8"]
- name: myst-code-that-is-only-shown-or-meant-to-raise
  files:
    a.md: "---\nkernelspec:\n  name: python3\n---\n````md\n```{code-cell}\nghost\n```\n````\n```{code-cell}\n:tags: [raises-exception]\nghost\n```\n"
  clean: true
- name: magic-inside-a-string-is-text
  files: {a.ipynb: {cells: ["text = '''\n%cd absent\n'''\n!echo \"it's\nprint(text\n  % ())"]}}
  clean: true
- name: read-under-an-empty-setting
  files: {fit.py: "opts = {'resume': ''}\nif len(opts['resume']) > 0:\n    open('saved/' + opts['resume'] + '.bin')\n"}
  clean: true
- name: assertion-is-no-way-round-an-absent-file
  files: {fit.py: "import os\nif not os.path.isdir('raw'):\n    raise FileNotFoundError('raw')\n"}
  at: ["fit.py:2"]
- name: template-is-no-syntax-error
  files: {templates/fit.py: "print(${steps})\n"}
  clean: true
- name: scheduler-file-under-any-suffix
  files: {cluster/chains.txt: "#!/bin/bash\n#PBS -l nodes=1\npython draw_chains.py\n"}
  at: ["cluster/chains.txt:3"]
- name: here-document-as-a-comment
  files: {run.sh: "<<END\ncat absent.csv\nEND\necho done\n"}
  clean: true
- name: usage-after-a-test
  files: {README.md: "```sh\nbash run.sh a\n```\n", run.sh: "usage() { exit 1; }\necho \"$*\" | grep -e -h && usage\n"}
  clean: true

- name: flag-that-the-script-lacks
  files: {README.md: "```sh\npython fit.py --solver newton\n```\n", fit.py: "import argparse\nargparse.ArgumentParser().parse_args()\n"}
  at: ["README.md:2"]
  forecast: [code_error]
- name: flag-that-a-shell-script-gives
  files: {README.md: "```sh\nbash run.sh\n```\n", run.sh: "F=--solver\npython fit.py $F a\n", fit.py: "import argparse\nargparse.ArgumentParser().parse_args()\n"}
  at: ["run.sh:2"]
- name: required-flag-is-not-given
  files: {README.md: "```sh\npython fit.py\n```\n", fit.py: &requires "import argparse\np = argparse.ArgumentParser()\np.add_argument('--data', required=True)\np.parse_args()\n"}
  at: ["README.md:2"]
- name: prose-leaves-the-flags-to-the-reader
  files: {README.md: "To repeat the study, run `fit.py`.\n", fit.py: *requires}
  clean: true
- name: nothing-documents-the-flags
  files: {fit.py: *requires}
  clean: true
- name: choice-that-the-code-refuses
  files: {README.md: "```sh\npython fit.py wide\n```\n", fit.py: "import sys\nif sys.argv[1] != 'small':\n    raise ValueError(sys.argv[1])\n"}
  at: ["README.md:2", "fit.py:3"]
- name: relative-import-in-a-module-that-is-started-as-one
  files: {README.md: "```sh\npython -m tides.fit\n```\n", tides/__init__.py: "", tides/tools.py: "N = 1\n", tides/fit.py: "from .tools import N\nprint(N)\n"}
  clean: true
- name: key-that-the-settings-lack
  files: {README.md: "```sh\npython fit.py a.json\n```\n", fit.py: "import json, sys\nprint(json.load(open(sys.argv[1]))['layers'])\n", a.json: "{\"seed\": 1}"}
  at: ["fit.py:2"]
- name: unbound-while-a-flag-is-off
  files: {fit.py: &unbound "import sys\ndef main():\n    if '--prior' in sys.argv[1:]:\n        prior = 1\n    print(prior)\nmain()\n", README.md: "```sh\npython fit.py a\n```\n"}
  at: ["fit.py:5"]
- name: bound-while-the-flag-is-on
  files: {fit.py: *unbound, README.md: "```sh\npython fit.py --prior\n```\n"}
  clean: true
- name: keyword-passed-on
  files: {fit.py: "from nets import small\nsmall(depth=2)\n", nets.py: "class Net:\n    def __init__(self, width=1):\n        pass\ndef small(**kw):\n    return Net(**kw)\n"}
  at: ["nets.py:5"]
- name: module-named-by-an-option
  files: {README.md: "```sh\npython fit.py wide\n```\n", nets/small.py: "", fit.py: "import importlib, sys\nimportlib.import_module('nets.' + sys.argv[1])\n"}
  at: ["fit.py:2"]
- name: answers-come-from-a-file
  files: {README.md: "```sh\npython fit.py < answers.txt\n```\n", answers.txt: "4\n", fit.py: "print(input())\n"}
  clean: true
- name: parameter-of-a-notebook-is-replaced
  files: {README.md: "```sh\npapermill a.ipynb b.ipynb -p name a.csv\n```\n", a.csv: "1\n", a.ipynb: {cells: ["name = 'absent.csv'", "open(name)"]}}
  clean: true
- name: command-with-a-placeholder-is-still-followed
  files: {README.md: "```sh\npython fit.py --data <your file> --solver newton\n```\n", fit.py: *requires}
  at: ["README.md:2"]
- name: placeholder-of-several-words-is-no-stray-word
  files: {README.md: "```sh\npython fit.py --data={your data file}\n```\n", fit.py: *requires}
  clean: true
- name: option-that-is-absent-with-any-arguments
  files: {README.md: "```sh\npython other.py\n```\n", other.py: "print(1)\n", fit.py: "import argparse\nprint(argparse.ArgumentParser().parse_args().rate)\n"}
  at: ["fit.py:2"]
- name: data-set-is-asked-for-its-items
  files: {requirements.txt: "torch\n", fit.py: "import torch\nclass Tides:\n    def __getitem__(self, n):\n        breakpoint()\ntorch.utils.data.DataLoader(Tides())\n"}
  at: ["fit.py:4"]
- name: copy-into-a-folder-that-nothing-makes
  files: {a.yaml: "a: 1\n", fit.py: "import shutil\nshutil.copy('a.yaml', 'runs/1/a.yaml')\n"}
  at: ["fit.py:2"]
- name: module-that-only-python-2-imports
  files: {old.py: "text = unicode\n", fit.py: "import sys\nif sys.version_info < (3,):\n    import old\nprint(1)\n"}
  clean: true
