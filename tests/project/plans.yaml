# What a careful reader would run.
# readme       the text of README.md
# scripts      files that print something;  files: any others
# plan         each step as it is typed, after its folder and ': ' where that is not the top. A notebook is its path.
# lacks        the placeholders of each command that is listed and not run
# absent       the places of the blockers for named files that do not exist. None is expected by default.

# Where commands stand.
- name: fenced-indented-listed-and-prose
  readme: |
    # Tides

    ```sh
    $ python prep.py
    ```

        python fit.py --order 2

    1. `python check.py data.csv`

    Last, type python plot.py all to get the figures.
  scripts: [prep.py, fit.py, check.py, plot.py]
  plan: [python prep.py, python fit.py --order 2, python check.py data.csv, python plot.py all]
- name: prompts-usage-lines-and-quotes
  readme: |
    ```
    (tides) tides/code $ ./fit.sh 2
    usage: python plot.py [-h] [-n N]
                          [-t {a,b}]
    ```
    Open the container with run_docker.sh, and type "make tables".
  scripts: [plot.py, table.py]
  files: {fit.sh: "echo 1\n", run_docker.sh: "docker run -it tides\n", Makefile: "tables:\n\tpython table.py\n"}
  plan: [bash ./fit.sh 2, python plot.py, make tables]
- name: inline-code-that-is-indented
  readme: "Train:\n\n    `python fit.py 2`\n"
  scripts: [fit.py]
  plan: [python fit.py 2]
- name: output-is-no-command
  readme: "```console\n$ python fit.py\nloaded tides.csv\npython other.py took 3 s\n```\n"
  scripts: [fit.py, other.py, tides.csv]
  plan: [python fit.py]
- name: a-listing-of-files-is-no-command
  readme: "Results go to `./out`.\n\n| fit.ipynb | Lasso/Ridge |\n|---|---|\n\nRun `python fit.py`.\n"
  scripts: [fit.py]
  files: {fit.ipynb: {cells: ["1"]}, a.c: ""}
  plan: [python fit.py]
- name: pipes-redirections-and-loops-are-kept
  readme: "```sh\npython prep.py < raw.txt | sort > a.txt\nfor s in 1 2; do\n  python fit.py --seed $s\ndone\n```\n"
  scripts: [prep.py, fit.py, raw.txt]
  plan: [python prep.py < raw.txt | sort > a.txt, "for s in 1 2; do\npython fit.py --seed $s\ndone"]
- name: options-on-their-own-lines
  readme: "```\npython fit.py\n   --order 2  # or 3\n   --seed 1\n```\n"
  scripts: [fit.py]
  plan: [python fit.py --order 2 --seed 1]
- name: a-chain-is-taken-apart
  readme: "`pip install six && cd code && python prep.py > log.txt; python fit.py  # slow`\n"
  scripts: [code/prep.py, code/fit.py]
  plan: ["code: python prep.py > log.txt", "code: python fit.py"]
- name: windows-separators
  readme: "```\npython code\\fit.py\n```\n"
  scripts: [code/fit.py]
  plan: [python code/fit.py]
- name: a-script-is-handed-to-its-interpreter
  readme: "```\nSEED=1 ./run.sh quick\n```\n"
  files: {run.sh: "echo 1\n"}
  plan: [SEED=1 bash ./run.sh quick]
- name: module
  readme: "```\npython -m tides.fit --order 2\npython -m pytest\n```\n"
  scripts: [tides/__init__.py, tides/fit.py]
  plan: [python -m tides.fit --order 2]
- name: inside-a-container
  readme: "```\ndocker build -t tides .\ndocker run --rm -v $PWD:/w tides python fit.py 2\n```\n"
  scripts: [fit.py]
  plan: [python fit.py 2]
- name: another-program-on-shipped-files
  readme: "```sh\nsamtools index reads.bam\npython fit.py\n```\n"
  scripts: [fit.py, reads.bam]
  plan: [samtools index reads.bam, python fit.py]
- name: typed-in-r
  readme: "```r\nsource('R/fit.R')\nrmarkdown::render('paper.Rmd')\n```\n"
  files: {R/fit.R: "print(1)\n", R/other.R: "print(1)\n", paper.Rmd: "```{r}\n1\n```\n"}
  plan: [Rscript R/fit.R, paper.Rmd]

# Folders and variables.
- name: own-clone
  readme: "# Tides\n```\ngit clone https://example.org/lab/tides.git\ncd tides/code\npython fit.py\ncd ..\npython plot.py\n```\n"
  scripts: [code/fit.py, fit.py, plot.py]
  plan: ["code: python fit.py", python plot.py]
- name: typed-above-the-clone
  readme: "# Tides\n```\ngit clone https://example.org/lab/tides.git\npython tides/code/fit.py\n```\n"
  scripts: [code/fit.py]
  plan: [python code/fit.py]
- name: another-projects-build
  readme: "# Tides\n```\ngit clone https://example.org/a/tides\ngit clone https://example.org/b/solver\ncd solver\nmake\npython demo.py\ncd ..\npython fit.py\n```\n"
  scripts: [fit.py]
  files: {Makefile: "all:\n\tcc a.c\n", a.c: ""}
  plan: [python fit.py]
- name: a-sentence-names-the-folder
  readme: "Go to the `large` folder and run:\n\n    python fit.py\n"
  scripts: [fit.py, small/fit.py, large/fit.py]
  plan: ["large: python fit.py"]
- name: a-subshell-leaves-the-folder
  readme: "```sh\n(cd a && python fit.py)\nvenv/bin/python fit.py\n```\n"
  scripts: [a/fit.py, fit.py]
  plan: [(cd a && python fit.py), python fit.py]
- name: variables
  readme: "```sh\nexport PYTHONPATH=$PWD\nN=3\ncd code\npython fit.py $N\n```\n"
  scripts: [code/fit.py]
  plan: ['code: export PYTHONPATH="$PWD/.." N="3"; python fit.py $N']
- name: a-sourced-file-sets-variables
  readme: "```sh\nsource settings.sh\npython fit.py $DATA\n```\n"
  scripts: [fit.py]
  files: {settings.sh: "export DATA=data/a.csv\n"}
  plan: ['export DATA="data/a.csv"; python fit.py $DATA']

# Placeholders.
- name: placeholders
  readme: |
    ```sh
    export OUT=/path/to/results
    python fit.py --data <DATA_DIR> --model MODEL_NAME
    python fit.py --out $OUT --seed $SEED
    python fit.py --weights path/to/model.pt --set {train,test}
    python plot.py [--dpi N] --dataset MNIST SOLVER.LR 0.1 'a=[1,2]'
    ```
  scripts: [fit.py, plot.py]
  plan: ["python plot.py --dataset MNIST SOLVER.LR 0.1 'a=[1,2]'"]
  lacks: [[<DATA_DIR>, MODEL_NAME], [$OUT, $SEED], ["{train,test}", path/to/model.pt]]
- name: nothing-stands-in-for-a-command-with-a-placeholder
  readme: "```sh\npython fit.py <input>\n```\n"
  scripts: [fit.py, other.py]
  plan: []
  lacks: [[<input>]]

# Alternatives and what is no step.
- name: one-of-two-ways
  readme: "Run `python fit.py` or `bash fit.sh`.\n\nAlternatively, run:\n\n    python slow.py\n\nThen run `python plot.py`.\n"
  scripts: [fit.py, slow.py, plot.py]
  files: {fit.sh: "echo 1\n"}
  plan: [python fit.py, python plot.py]
- name: options-as-headings
  readme: "# T\n## Option 1: quick\n`python quick.py`\n## Option 2: full\n`python full.py`\n## Figures\n`python plot.py`\n"
  scripts: [quick.py, full.py, plot.py]
  plan: [python quick.py, python plot.py]
- name: the-other-way-where-the-first-is-by-hand
  readme: "Get the data from the site. Alternatively, run `python fetch_data.py`.\n\nThen run `python fit.py`.\n"
  scripts: [fetch_data.py, fit.py]
  plan: [python fetch_data.py, python fit.py]
- name: upkeep
  readme: |
    # T
    ```sh
    python fit.py --help
    python fit.py
    tensorboard --logdir runs
    python tests/test_fit.py
    make clean
    make paper
    make publish
    ```
    Do not run `python reset.py`.
    ## Contributing
    `python stamp.py`
  scripts: [fit.py, reset.py, stamp.py, tests/test_fit.py]
  files: {Makefile: "paper:\n\tpdflatex a\nclean:\n\trm a.pdf\npublish:\n\tpython stamp.py\n"}
  plan: [python fit.py]
- name: testing-a-model-is-a-step
  readme: "# T\n## Training\n`python train.py`\n## Testing\n`python test.py`\n"
  scripts: [train.py, test.py]
  plan: [python train.py, python test.py]

# Masters.
- name: a-master-stands-alone
  readme: "Run `bash run_all.sh`. The parts:\n\n```\npython prep.py\npython fit.py --seed 2\n```\n"
  scripts: [prep.py, fit.py]
  files: {run_all.sh: "python prep.py\npython fit.py\n"}
  plan: [bash run_all.sh]
- name: a-wrapper-leaves-other-uses-of-its-script
  readme: "```\nbash train.sh\npython main.py --evaluate\n```\n"
  scripts: [main.py]
  files: {train.sh: "python main.py --epochs 3\n"}
  plan: [bash train.sh, python main.py --evaluate]
- name: a-workflow-stands-alone
  readme: "Type `make`, which runs `python fit.py`.\n"
  scripts: [fit.py]
  files: {Makefile: "a.txt: fit.py\n\tpython $< > $@\n"}
  plan: [make]
- name: stata-master
  readme: "Open master.do and run it.\n\n- table1.do creates Table 1.\n"
  files: {master.do: "do table1.do\n", table1.do: "display 1\n"}
  plan: [stata -b do master.do]

# Sentences.
- name: a-list-after-its-lead
  readme: "Run these in turn:\n\n1. `b.py` cleans.\n2. [The fit](a.ipynb)\n\nSee c.py for the settings.\n"
  scripts: [b.py, c.py]
  files: {a.ipynb: {cells: ["1"]}}
  plan: [python b.py, a.ipynb]
- name: sources-of-figures-join-the-commands
  readme: "First run `python prep.py`.\n\n- fig1.py makes Figure 1.\n- notes.py holds some notes.\n"
  scripts: [prep.py, fig1.py, notes.py]
  plan: [python prep.py, python fig1.py]
- name: the-notebooks-of-a-folder
  readme: "Run `python prep.py`.\n\nThen run the notebooks in the figures folder.\n"
  scripts: [prep.py]
  files: {figures/a b.ipynb: {cells: ["1"]}, other/c.ipynb: {cells: ["1"]}}
  plan: [python prep.py, figures/a b.ipynb]
- name: one-r-session
  readme: "Run a.R and then b.R in the same R session.\n"
  files: {a.R: "x <- 1\nprint(x)\n", b.R: "print(x)\n"}
  plan:
    - &both Rscript -e 'source("a.R", print.eval = TRUE)' -e 'source("b.R", print.eval = TRUE)'
    - *both

- name: a-pattern-for-scripts
  readme: "Run `python figure_N.py`, where N is the figure's number. Then run the table*.R scripts.\n"
  scripts: [figure_10.py, figure_2.py, table1.R, other.py]
  plan: [python figure_2.py, python figure_10.py, Rscript table1.R]
- name: an-example-for-each-figure
  readme: "Each figure has its script, e.g. `python fig1.py`.\n"
  scripts: [fig1.py, fig2b.py, figure_style.py]
  plan: [python fig1.py, python fig2b.py]
- name: a-table-of-figures
  readme: "| Figure | Made by |\n|---|---|\n| 1 | `python a.py 1` |\n| 2 | b.py and d.py |\n"
  scripts: [a.py, b.py, c.py, d.py]
  plan: [python a.py 1, python b.py, python d.py]
- name: typed-in-matlab
  readme: "```\n>> simulate\n```\n"
  files: {simulate.m: "disp(1)\n", other.m: "disp(2)\n"}
  plan: [octave --no-gui simulate.m]

- name: a-tools-manual-leaves-its-notebooks
  readme: "`tides --order 2`\n"
  files: {pyproject.toml: "[project]\nname = 'tides'\nscripts = {tides = 'tides:main'}\n", demo.ipynb: {cells: ["1"]}}
  plan: [tides --order 2, demo.ipynb]
- name: a-notebook-that-reads-what-a-step-writes
  readme: "`python fit.py`\n"
  files: {fit.py: "open('a.csv', 'w')\n", show.ipynb: {cells: ["open('a.csv')"]}, notes.ipynb: {cells: ["1"]}}
  plan: [python fit.py, show.ipynb]

# Subfolders.
- name: a-subfolder-that-the-readme-names
  readme: "Run `python prep.py`, then see the [fits](fits/).\n"
  scripts: [prep.py, fits/fit.py, borrowed/demo.py]
  files: {fits/README.md: "`python fit.py`\n", borrowed/README.md: "`python demo.py`\n"}
  plan: [python prep.py, "fits: python fit.py"]

# Builds, downloads and files.
- name: what-prepares-comes-first
  readme: "# T\n## Usage\n`./fit 3`\n## Building\n`cc -O2 -o fit fit.c`\n## Data\n```sh\nmkdir data\nwget -P data https://example.org/tides.csv\n```\n"
  files: {fit.c: ""}
  plan: [cc -O2 -o fit fit.c, mkdir data, "wget -P data https://example.org/tides.csv", ./fit 3]
- name: cmake-in-its-own-folder
  readme: "```sh\nmkdir build && cd build\ncmake ..\nmake -j4\nsudo make install\n./bench\n```\n"
  files: {CMakeLists.txt: "project(b C)\n", b.c: ""}
  plan: [mkdir build, "build: cmake ..", "build: make -j4", "build: ./bench"]
- name: an-undocumented-build
  readme: "`bash run.sh`\n"
  files: {run.sh: "./target/release/sim\n", Cargo.toml: "[package]\nname = 'sim'\n", src/main.rs: ""}
  plan: [cargo build --release, bash run.sh]
- name: a-script-that-builds
  readme: "# T\n## Installation\n`bash build.sh`\n## Usage\n`./sim 3`\n"
  files: {build.sh: "g++ -o sim sim.cpp\n", sim.cpp: ""}
  plan: [bash build.sh, ./sim 3]
- name: settings-are-copied-and-a-shipped-folder-is-not-made
  readme: "# T\n## Setup\n```\ncp example.yaml config.yaml\nmkdir out\nunzip fetched.zip\n```\n## Usage\n`python fit.py --config config.yaml`\n"
  scripts: [fit.py, example.yaml, out/a.txt]
  plan: [cp example.yaml config.yaml, python fit.py --config config.yaml]

# Nothing is documented.
- name: producers-first
  files: {a.py: "print(open('mid.csv').read())\n", b.py: "import tools\nopen('mid.csv', 'w').write('1')\n", tools.py: "print(1)\n", old/c.py: "print(1)\n", setup.py: "print(1)\n"}
  plan: [python b.py, python a.py]
- name: preparing-fitting-plotting
  scripts: [a_plot.py, evaluate.py, train.py, preprocess.py]
  plan: [python preprocess.py, python train.py, python evaluate.py, python a_plot.py]
- name: the-folder-in-which-its-paths-lead-somewhere
  files: {code/fit.py: "print(open('data/a.csv').read())\n", data/a.csv: "1\n"}
  plan: [python code/fit.py]
- name: beside-notebooks-only-what-they-need
  scripts: [rename.py, fit.py]
  files: {fit.ipynb: {cells: ["open('a.csv')"]}, sim.py: "open('a.csv', 'w')\n"}
  plan: [python sim.py, fit.ipynb]
- name: a-copy-of-another-project
  scripts: [fit.py, solver/LICENSE, solver/examples/demo.py]
  plan: [python fit.py]
- name: a-readme-that-accounts-for-the-figures
  readme: "- a.py makes Figure 1.\n- b.py makes Figure 2.\n- c.py makes Figure 3.\n"
  scripts: [b.py, c.py, rename.py]
  files: {a.py: "print(open('x.csv').read())\n", sim.py: "open('x.csv', 'w')\n"}
  plan: [python b.py, python c.py, python sim.py, python a.py]
- name: the-default-workflow
  scripts: [fit.py]
  files: {Snakefile: "rule a:\n    shell: 'python fit.py'\n"}
  plan: [snakemake --cores 1 --snakefile Snakefile]
- name: the-articles-build
  scripts: [code/fit.py, yaml-to-latex.py]
  readme: "Type `make` for the PDF.\n"
  files: {Makefile: "a.pdf: m.tex\n\tlatexmk a\nm.tex:\n\t./yaml-to-latex.py\n", a.cls: ""}
  plan: ["code: python fit.py"]

# Files that do not exist.
- name: nothing-stands-in-for-an-absent-script
  readme: "```\npip install -r requirement.txt\npython Fit.py\n```\n\nThen run plot.R.\n"
  scripts: [fit.py]
  plan: [python Fit.py, Rscript plot.R]
  absent: ["README.md:2", "README.md:3", "README.md:6"]
- name: a-script-that-is-said-to-be-provided
  readme: "To reproduce the tables we provide `tables.py`.\n"
  scripts: [other.py]
  plan: [python tables.py]
  absent: ["README.md:1"]
- name: absent-settings-and-target
  readme: "```\npython fit.py --config setups/large.yaml\nmake tables\n```\n"
  scripts: [fit.py]
  files: {Makefile: "figures:\n\tpython fit.py\n"}
  plan: [python fit.py --config setups/large.yaml, make tables]
  absent: ["README.md:2", "README.md:3"]
- name: files-that-the-reader-brings
  readme: |
    Save this as job.sh:

        #!/bin/sh
        echo 1

    ```sh
    wget https://example.org/env.yml
    conda env create -f env.yml
    sh job.sh
    python your_script.py
    python solver/demo.py
    ```
  files: {.gitmodules: "[submodule \"s\"]\n\tpath = solver\n"}
  plan: [python solver/demo.py]
  lacks: [[your_script.py]]
- name: makefile-lacks-an-input-and-a-script
  readme: "`make`\n"
  files: {Makefile: "all: out/a.txt\nout/%.txt: raw/%.csv\n\tpython fit.py $< $@\n"}
  plan: [make]
  absent: ["Makefile:2", "Makefile:3"]
- name: snakemake-lacks-what-its-wildcards-need
  readme: "`snakemake --use-conda -j 2`\n"
  files:
    config.yaml: "sites: [a, b]\n"
    raw/a.csv: "1\n"
    fit.py: "print(1)\n"
    Snakefile: |
      configfile: "config.yaml"
      rule all:
          input: expand("out/{site}.txt", site=config["sites"])
      rule fit:
          input:
              "raw/{site}.csv",
          output: "out/{site}.txt"
          conda: "env.yaml"
          shell: "python fit.py {input} > {output}"
      rule unused:
          input: "absent.csv"
  plan: [snakemake --use-conda -j 2]
  absent: ["Snakefile:6", "Snakefile:8"]
- name: snakemake-with-rules-that-were-not-read
  files: {Snakefile: "rule all:\n    input: 'a.txt'\nfor n in 'ab':\n    rule:\n        output: f'{n}.txt'\n"}
  plan: [snakemake --cores 1 --snakefile Snakefile]
- name: nextflow
  readme: "`nextflow run main.nf --reads data/b.fq`\n"
  files:
    data/a.fq: "1\n"
    main.nf: |
      params.reads = "data/a.fq"
      include { PLOT } from './modules/plot'
      // include { OLD } from './modules/old'
      process FIT {
        script:
        """
        python ${projectDir}/scripts/fit.py $reads
        """
      }
      workflow { FIT(Channel.fromPath(params.reads)) }
  plan: [nextflow run main.nf --reads data/b.fq]
  absent: ["main.nf:2", "main.nf:7", "main.nf:10"]
