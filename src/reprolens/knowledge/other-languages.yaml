# Languages whose source is recognised by its suffix, so that a report can say what was not read.
# A file that a reader does read is never counted here. Lists are split at spaces, and are in lower case.
Ada: .adb
Awk: .awk
BASIC: .bas .vb .vba
Batch: .bat .cmd
C: .c
C#: .cs
C++: .cpp .cc .cxx .c++ .hpp
Clojure: .clj
Coq or Verilog: .v
CUDA: .cu
Cython: .pyx
EViews: .prg
F#: .fsx
Fortran: .f .for .f77 .f90 .f95 .f03 .f08
GAMS: .gms
GAUSS: .gss
Go: .go
Haskell: .hs .lhs
Isabelle: .thy
Java: .java
JavaScript: .js .mjs .cjs .ts
Kotlin: .kt
Lean: .lean
Lisp: .lisp .lsp .scm .rkt
Lua: .lua
Maple: .mpl .mw
Mathematica: .nb .wl .wls
MATLAB's binary formats: .mlx .slx
NetLogo: .nlogo
NEURON: .hoc
OCaml: .ml
Ox: .ox
Pascal: .pas
Perl: .pl .pm
PHP: .php
PowerShell: .ps1
Ruby: .rb
Rust: .rs
Sage: .sage
SAS: .sas
Scala: .scala
Scilab: .sce .sci
SPSS: .sps
Stata: .do .ado
Swift: .swift
Tcl: .tcl
