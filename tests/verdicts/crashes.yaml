# A crash anywhere inside a step is a failure, and one that the artifact handles is none. tests/run/test_crashes.py
# has the many forms of each.
- name: shell-goes-on-after-a-crash
  files: {run.sh: "#!/bin/bash\npython train.py\necho Done\n", train.py: "x = [1][3]\n", README.md: "```sh\nbash run.sh\n```\n"}
  outcome: [code_error]
  failed_at: "train.py:1"
- name: only-a-usage-line
  files: {main.py: "import sys\nif len(sys.argv) < 2:\n    print('Usage: python main.py INPUT')\n    sys.exit()\nprint(open(sys.argv[1]).read())\n"}
  outcome: [inconclusive]
- name: make-finds-the-shipped-result-fresh
  files: {fit.py: "raise ValueError('x')\n", Makefile: "all: out.txt\nout.txt: fit.py\n\tpython fit.py > out.txt\n", out.txt: "0.5\n", README.md: "```sh\nmake\n```\n"}
  outcome: [code_error]
  failed_at: "fit.py:1"
- name: make-target-without-prerequisites-is-made-again
  files: {fit.py: "raise ValueError('x')\n", Makefile: "out.txt:\n\tpython fit.py > out.txt\n", out.txt: "0.5\n", README.md: "```sh\nmake\n```\n"}
  outcome: [code_error]
- name: shipped-download-is-left-alone
  files: {fit.py: "print(open('d.csv').read())\n", d.csv: "1\n", Makefile: "out.txt: d.csv fit.py\n\tpython fit.py > out.txt\nd.csv:\n\tcurl -O https://example.org/d.csv\n", out.txt: "1\n", README.md: "```sh\nmake\n```\n"}
  outcome: [success]
- name: second-documented-command-crashes
  files: {prep.py: "print(1)\n", train.py: "x = {}['k']\n", README.md: "## Usage\n\n```sh\npython prep.py\npython train.py\n```\n"}
  outcome: [code_error]
- name: documented-script-is-absent-and-another-is-there
  files: {tools/orbit_single.py: "print(1)\n", README.md: "```sh\npython tools/orbit.py\n```\n"}
  outcome: [missing_data]
  failed_at: "README.md:2"
- name: documented-flag-is-refused
  files: {README.md: "```sh\npython fit.py --solver newton\n```\n", fit.py: "import argparse\nargparse.ArgumentParser().parse_args()\n"}
  outcome: [code_error]
  failed_at: "README.md:2"
- name: folder-and-variables-of-the-readme
  files: {README.md: "```sh\nexport DATA=$PWD/d.txt\ncd code\npython fit.py\n```\n", d.txt: "1", code/fit.py: "import os\nassert os.getcwd().endswith('code') and os.environ['DATA'].endswith('d.txt')\n"}
  outcome: [success]
- name: one-of-two-make-targets-is-shipped
  files: {fit.py: "raise ValueError('x')\n", Makefile: "all: a.txt b.txt\na.txt: fit.py\n\tpython fit.py > a.txt\nb.txt:\n\techo 1 > b.txt\n", a.txt: "0.5\n", README.md: "```sh\nmake\n```\n"}
  outcome: [code_error]
- name: extension-of-git-is-not-there
  files: {run.sh: "git tidepool pull\npython fit.py\n", fit.py: "print(1)\n", README.md: "```sh\nbash run.sh\n```\n"}
  outcome: [inconclusive]
