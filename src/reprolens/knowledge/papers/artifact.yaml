# What counts as code when an artifact settles a paper's criteria: any language, read by reprolens or not.
lists:
  source_suffixes: >-
    py ipynb pyx r rmd qmd jl m mlx sh bash c cc cpp cxx h hpp cu java scala kt go rs js ts lua f f90 f95 for
    do ado sas sps stan hs ml cs swift rb pl clj lisp nf smk wl nb v lean sol
  packaging: setup.py conftest.py conf.py install.sh setup.sh install.R
  document_suffixes: md rst pdf doc docx rtf odt html tex yml yaml toml cfg
