# For a project in each language: what its toolchain is called, where its version is declared, and how its
# dependencies are written down. Of languages with as many files, the earlier one is the project's.
python:
  name: Python
  suffixes: py ipynb
  version_in: .python-version, environment.yml or pyproject.toml
  declare: List the packages that the code needs in requirements.txt, each with its exact version.
r:
  name: R
  suffixes: r rmd qmd
  version_in: renv.lock or DESCRIPTION
  declare: Record the R packages and their versions with `renv::init()`, and commit renv.lock.
julia:
  name: Julia
  suffixes: jl
  version_in: the [compat] table of Project.toml
  declare: Add the packages to a Julia project, and commit Project.toml and Manifest.toml.
stata:
  name: Stata
  suffixes: do ado
  version_in: a `version` line at the top of the master do-file
  declare: Ship the user-written commands in an ado folder, and point `sysdir set PLUS` at it.
matlab:
  name: MATLAB or Octave
  suffixes: m mlx
  version_in: a container recipe, and state it in the README
  declare: Name the toolboxes that the code needs in the README, and fix them in a container recipe.
rust:
  name: Rust
  suffixes: rs
  version_in: rust-toolchain.toml
  declare: List the crates in Cargo.toml, and commit Cargo.lock.
cmake:
  name: the compiler and build tool
  suffixes: c cc cpp cxx cu f f77 f90 f95 for
  version_in: an environment.yml, a container recipe or CMakeLists.txt
  declare: Fix the compiler and the libraries with a lock of conda, Conan, Spack or Nix.
