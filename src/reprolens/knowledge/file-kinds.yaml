# What a source needs to know about files before any of them is parsed. Lists are split at spaces.

# Ends of names, in lower case.
code: >-
  .py .ipynb .r .rmd .qmd .rnw .jl .m .sh .bash .do .ado .sas .sps .c .cc .cpp .cu .f .f90 .java .js .go .rs .pl
  .smk snakefile makefile .nf
# Other text that may name a file.
text: .md .rst .txt .tex .yaml .yml .toml .json .ini .cfg .csv .tsv
# What may lie beside an archive that holds the real artifact.
companions: >-
  .md .rst .txt .pdf .doc .docx .odt .rtf .html .pptx .png .jpg .jpeg .mp4 .cff .bib .json .xml .csv .tsv .tab
  .xls .xlsx .dta .sav .rds .rdata .mat .npy .npz .h5 .nc .parquet .md5 .sha256 .sig .asc .ds_store
  readme license licence copying sums .gitignore .gitattributes thumbs.db desktop.ini

# Encodings in which archivers write file names: the DOS, East Asian, Windows and Unix code pages.
name_encodings: >-
  utf-8 cp437 cp850 cp852 cp857 cp866 cp737 cp775 cp862 cp720 gb18030 cp932 cp949 cp950 euc_jp cp874
  cp1252 cp1250 cp1251 cp1253 cp1254 cp1255 cp1256 cp1257 koi8_r iso8859_2 mac_roman
