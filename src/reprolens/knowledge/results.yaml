# Words for comparing a run's outputs, and for finding the claims of a paper.

# Before a number, these say that it is how long the program took.
timing: >-
  took taken takes elapsed runtime runtimes walltime wallclock cputime
# These do too, unless the line speaks of a measured quantity or the number is more than the run lasted.
timing_if_short: time times timing duration seconds secs sec real user sys
# Work that a program times: 'train_time' is a timing, and 'arrival_time' is not.
timed_work: >-
  run running execution exec training train fit fitting score test testing eval evaluation inference predict
  prediction compute computation computing calculation processing load loading solve solver solving wall clock cpu total epoch
  iteration step batch build compile setup mean avg average std s ms in
# Spans of time that are the research's own data.
measured_time: >-
  reaction response rt arrival waiting wait survival travel decay relaxation spike isi latency delay lag period
  tau t dt interval life lifetime halflife onset offset dwell residence fixation rise settling flight passage
  service sojourn event lap simulated constant window peak hitting mixing extinction doubling stimulus trial
# Counted per second, these are a program's speed.
throughput: >-
  it its iter iters iteration iterations step steps batch batches sample samples example examples image images img
  token tokens word words row rows line lines item items file files frame frames draw draws op ops b kb mb gb
  kib mib gib
