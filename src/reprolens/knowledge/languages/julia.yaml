# What Julia's functions and macros do. The layout is described in flow/language.py.

seed_keywords: rng seed
clocks: time time_ns now
roles:
  install: Pkg.add
  restore: Pkg.instantiate
  read: >-
    read readlines eachline readdlm readcsv CSV.read CSV.File CSV.Rows load load_object deserialize h5read
    matread npzread parsefile load_file readxlsx XLSX.readtable Arrow.Table ncread @load
  write: >-
    CSV.write writedlm writecsv save jldsave save_object serialize h5write matwrite npzwrite
    XLSX.writetable touch @save
  write_text: write
  write last: savefig
  open: open jldopen h5open matopen NCDataset
  mkdir parents=never: mkdir
  mkdir: mkpath
  chdir: cd
  include: include includet
  remove: rm
  list: readdir walkdir
  check: isfile isdir ispath
  copy inferred: cp mv symlink
  download: download
  request: HTTP.get
  fetch anywhere: DataDep @datadep_str
  shell: "`"
  stop: error throw
  stop status: exit
  seed: seed! srand
  generator: MersenneTwister Xoshiro StableRNG
  draw: >-
    rand randn rand! randn! randexp randperm randcycle randstring randsubseq bitrand shuffle shuffle! sample
    sample! wsample sprand sprandn kmeans
  test: "@test @test_throws @test_approx_eq"
  options: ArgParseSettings @add_arg_table! @add_arg_table docopt
  arguments: ARGS
  gpu: CuArray @cuda ROCArray MtlArray
  gpu asks: cu gpu CUDA.functional
  map 1: map foreach
  change: push! pushfirst! append! prepend! pop! popfirst! deleteat! filter! insert! empty!
  join restarts: joinpath
  concatenate: string
  times: "*"
  format: "@sprintf"
  same: abspath normpath expanduser realpath
  package: PackageSpec
  range: ":"
  parent: dirname
  basename: basename
  project: projectdir
  working_folder: pwd
  own_folder: "@__DIR__"
  own_file: "@__FILE__"
