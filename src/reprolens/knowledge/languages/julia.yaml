# What Julia's functions and macros do. The layout is that of r.yaml.

path_keywords: ""
seed_keywords: rng seed
clocks: time time_ns now
roles:
  install: Pkg.add
  restore: Pkg.instantiate
  read 0: >-
    read readlines eachline readdlm readcsv CSV.read CSV.File CSV.Rows load load_object deserialize h5read
    matread npzread parsefile load_file readxlsx XLSX.readtable Arrow.Table ncread @load
  write 0: >-
    write CSV.write writedlm writecsv save jldsave save_object serialize h5write matwrite npzwrite
    XLSX.writetable touch @save
  write last: savefig
  open 0: open jldopen h5open matopen NCDataset
  mkdir 0: mkdir mkpath
  chdir 0: cd
  include: include includet
  remove 0: rm
  list 0: readdir walkdir
  check 0: isfile isdir ispath
  copy: cp mv symlink
  download: download
  request: HTTP.get
  fetch: DataDep @datadep_str
  shell: "`"
  seed: seed! srand
  generator: MersenneTwister Xoshiro StableRNG
  draw: >-
    rand randn rand! randn! randexp randperm randcycle randstring randsubseq bitrand shuffle shuffle! sample
    sample! wsample sprand sprandn kmeans
  test: "@test @test_throws @test_approx_eq"
  options: ArgParseSettings @add_arg_table! @add_arg_table docopt ARGS
  gpu: CuArray cu gpu @cuda CUDA.functional ROCArray MtlArray
  map_first: map foreach
  vector: "[]"
  join: joinpath
  concatenate: string *
  format: "@sprintf"
  same: abspath normpath expanduser realpath PackageSpec
  range: ":"
  parent: dirname
  project: projectdir
  working_folder: pwd
  own_folder: "@__DIR__"
  own_file: "@__FILE__"
