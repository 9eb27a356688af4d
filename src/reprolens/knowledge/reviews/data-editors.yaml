title: Replication report
basis: The items follow the Social Science Data Editors' template README and the AEA Data Editor's report, in our own words.
sections:
  - title: README
    items:
      - ask: Data availability and provenance
        headings: [availab, provenance, data source, data access, sources of]
        need: required
        change: In the README, add a data availability statement. For each source, say where it comes from, how to get it, and whether you may use and share it.
        judge: whether it covers every source, with the right to use it and to publish it.
      - ask: List of data files
        evidence: [data_description]
        at_least: 50
        need: required
        change: In the README, list each data file with its source, and say whether it is included.
      - ask: Software, with versions and packages
        evidence: [python_version_declared, undeclared-import]
        at_least: 50
        need: required
        change: In the README, name the software and each package, with the versions that you ran.
      - ask: Memory, storage and running time
        headings: [runtime, run time, running time, memory, storage, hardware, computational, computing]
        evidence: [needs]
        need: required
        change: In the README, say how long the code runs, and on what hardware.
      - ask: Randomness is controlled
        evidence: [seed_management, determinism]
        at_least: 100
        need: required
      - ask: Description of the programs
        headings: [program, code, script, do-file, do file, dofile, structure, content]
        need: required
        change: In the README, say what each program does.
      - ask: Instructions to replicators
        evidence: [steps]
        need: required
      - ask: List of tables and figures, with their programs
        evidence: [exhibits]
        need: required
        judge: whether every table, figure and in-text number of the paper has a program.
      - ask: Data citations
        headings: [reference, bibliograph, data citation]
        change: Cite each data source, in the README and in the paper.
        judge: whether each data source is cited as data, and not only through a paper that used it.

  - title: Data
    items:
      - ask: The files that the code reads are provided
        evidence: [inputs]
        need: required
        judge: for each that is not, whether the README says how to get it and how long it will be kept.
      - ask: No data that identify people are published
        evidence: [personal_data]
        need: required
      - ask: Ethics approval and trial registration
        judge: whether a survey or experiment gives its approval, and a trial its registration.

  - title: Deposit
    items:
      - ask: It lies in a trusted repository
        evidence: [archive]
        judge: whether the deposit's title, authors and metadata match the paper.
      - ask: Licence
        evidence: [licence]
      - ask: Citation
        evidence: [citation]

  - title: Code
    items:
      - ask: One main program runs everything
        evidence: [main_program]
      - ask: Paths do not depend on the authors' machine
        evidence: [paths]
      - ask: The code runs
        evidence: [runs]
        need: required

  - title: Findings
    items:
      - ask: Tables, figures and in-text numbers came out again
        evidence: [results]
        need: required
    decide: the classification.
    choices: [full reproduction, full with minor issues, partial, not able to reproduce]
