title: Artifact evaluation
basis: The items follow ACM's Artifact Review and Badging policy, version 1.1, in our own words.
sections:
  - title: Artifacts Available
    items:
      - ask: It lies in a public, permanent archive, under a DOI
        evidence: [archive]
        judge: whether the paper gives the DOI or link of this very version.
      - ask: A licence says what others may do with it
        evidence: [licence]
        need: required
    decide: whether to recommend Artifacts Available.
    choices: ["yes", "no"]

  - title: Artifacts Evaluated, Functional
    items:
      - ask: Documented, with a README that says how to install it
        evidence: [readme, install_instructions]
        need: required
        judge: whether the README says what the artifact holds.
      - ask: Documented, with the commands to run
        evidence: [steps]
        need: required
      - ask: Consistent with the paper
        evidence: [exhibits]
        judge: whether this code and these data are what produce the paper's main results.
      - ask: Complete, with the data that the code reads
        evidence: [inputs]
        need: required
        judge: whether anything that the paper uses is left out without a reason and a way to get it.
      - ask: Exercisable
        evidence: [runs, needs]
        need: required
      - ask: Verified, with tests or results to compare with
        evidence: [expected_outputs]
        at_least: 50
        judge: whether that is enough evidence that the code is right.
    decide: whether to recommend Artifacts Evaluated, Functional.
    choices: ["yes", after the required changes, "no"]

  - title: Artifacts Evaluated, Reusable
    items:
      - ask: The environment can be rebuilt later
        evidence: [dep_pinning, python_version_declared]
      - ask: The code does not depend on its authors' machine
        evidence: [paths, no_hardcoded_credentials]
        at_least: 100
      - ask: The README covers requirements, installation, use and results
        evidence: [doc_structure]
        at_least: 100
      - ask: The data are described
        evidence: [data_description]
        at_least: 50
      - ask: Parameters can be changed without editing the code
        evidence: [config_externalised]
      - ask: It says how to cite it
        evidence: [citation]
    decide: whether it is so well documented and structured, by the field's norms, that others can build on it.
    choices: ["yes", "no"]

  - title: Results Reproduced
    items:
      - ask: The results came out again
        evidence: [results, determinism]
        need: required
        judge: whether the paper's main results are among those compared, and whether any difference changes its claims.
    decide: whether to recommend Results Reproduced.
    choices: ["yes", "no", not attempted]
