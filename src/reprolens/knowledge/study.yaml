# What `reprolens study` looks for in a table. Headings match in any case and punctuation.
mode_columns: [failure_mode, label, mode, result, status, outcome]
label_columns:
  - label
  - reproduced
  - reproducible
  - replicated
  - outcome
  - runs
  - success
  - The reproducibility factor from the dataset by Olszewski et al.
score_columns: [rrs, readiness]
notebooks_passed_columns: [notebooks_passed, success_nb_count]
notebooks_run_columns: [notebooks_run, total_exec_count]

# How outcomes are spelled.
success: success successful succeeded pass passed ok ran runs reproduced reproducible replicated
"yes": yes y true 1
"no": no n false 0
failure: failure fail failed unsuccessful not_reproduced not_reproducible irreproducible not_replicated
undecided: inconclusive undecided not_run

# The least level at which each artifact baseline calls a paper ready (doi:10.3390/math14091536).
baselines: {code: 1, data: 2}
