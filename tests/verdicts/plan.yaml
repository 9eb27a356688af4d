# What to run, and what it names that is not there. tests/project/plans.yaml has the forms of the plan itself.
- name: documented-files-are-absent
  files: {README.md: "# Demo\n\n```\npip install -r requirement.txt\npython eval.py\n```\n", requirements.txt: "six==1.16.0\n", train.py: "print(1)\n"}
  at: ["README.md:4", "README.md:5"]
  steps: [eval.py]
  as_declared: [install_dep]
- name: snakemake-rule-lacks-its-files
  files: {Snakefile: "rule all:\n    input: 'data/raw.csv'\n    output: 'out.txt'\n    conda: 'envs/absent.yaml'\n    script: 'scripts/absent.py'\n"}
  at: ["Snakefile:2", "Snakefile:5"]
  inputs: {data/raw.csv: missing}
- name: a-rule-gives-its-script-the-arguments
  files: {Makefile: "out.txt: fit.py\n\tpython $< rates.csv > $@\n", fit.py: "import sys\nprint(open(sys.argv[1]).read())\n"}
  inputs: {rates.csv: missing}
- name: snakemake-makes-the-folder-of-an-output
  files: {Snakefile: "rule a:\n    output: 'out/a.txt'\n    shell: 'python fit.py {output}'\n", fit.py: "import sys\nopen(sys.argv[1], 'w').write('1')\n"}
  clean: true
- name: editor-hook-is-no-step
  files: {.devcontainer/onCreate: "#!/bin/sh\npoetry install\n", README.md: "See the paper.\n", experiments/main_text.py: "print(1)\n"}
  steps: [experiments/main_text.py]
- name: master-script-alone
  files: {README.md: "* `00_batch.R` does all the analyses.\n* `01_clean.R` cleans.\n\nTo run `01_clean.R` alone, get the raw file.\n", code/00_batch.R: "source('code/01_clean.R')\nsource('code/02_fit.R')\n", code/01_clean.R: "write.csv(1, 'c.csv')\n", code/02_fit.R: "print(read.csv('c.csv'))\n"}
  steps: [code/00_batch.R]
  clean: true
- name: a-gpu-that-the-code-insists-on
  files: {requirements.txt: "torch==2.4.0\n", train.py: "import torch\nmodel = torch.nn.Linear(2, 2).cuda()\n"}
  needs: [gpu]
- name: a-step-calls-a-program-that-nothing-declares
  files: {run.sh: "samtools index a.bam\n", a.bam: "1"}
  at: ["run.sh:1"]
- name: control-a-program-that-the-readme-names
  files: {README.md: "Needs SAMtools.\n", run.sh: "samtools index a.bam\n", a.bam: "1"}
  clean: true
