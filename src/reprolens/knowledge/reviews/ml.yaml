title: Code review
basis: The first five items follow the ML Code Completeness Checklist of Papers with Code, in our own words.
sections:
  - title: Completeness
    items:
      - ask: Dependencies are specified, with how to install them
        evidence: [dep_pinning, import_resolvability, install_instructions]
        at_least: 70
        need: required
      - ask: Training code
        files: [train, fit, finetun]
        judge: whether it holds the hyperparameters and tricks behind the paper's main results.
      - ask: Evaluation code
        files: [eval, test, infer, predict, benchmark]
        judge: whether it is the code that gave the reported numbers.
      - ask: Pre-trained models
        evidence: [weights]
      - ask: The README shows the results, with the commands that give them
        headings: [result, benchmark, performance]
        evidence: [steps]
        need: required
        change: In the README, give a table of the main results, with the exact command for each.
    decide: how many of the five items it meets.

  - title: Does it work?
    items:
      - ask: The data are included or can be fetched
        evidence: [inputs]
        need: required
      - ask: The code runs
        evidence: [runs, needs]
        need: required
      - ask: Random draws are seeded
        evidence: [seed_management, determinism]
        at_least: 100
      - ask: The results came out again
        evidence: [results]
        need: required

  - title: Reuse
    items:
      - ask: Licence
        evidence: [licence]
        need: required
      - ask: Citation
        evidence: [citation]
