# What Stata's commands do. A subcommand follows a dot. The file is the one after `using`. With the option
# `bare` it may also be the first argument, and `suffix` is what Stata adds to a name that has none.
roles:
  file action=read bare suffix=.dta: use
  file action=read suffix=.dta: merge append joinby cross describe mmerge fmerge cf rangejoin reclink nearmrg
  file action=read bare suffix=.csv: import.delimited
  file action=read bare suffix=.xls,.xlsx: import.excel
  file action=read suffix=.raw,.dct: insheet infile infix
  file action=read bare suffix=.sav: import.spss
  file action=read bare suffix=.sas7bdat: import.sas
  file action=read bare suffix=.dbf: import.dbase
  file action=read bare suffix=.xpt: import.sasxport import.sasxport5 fdause
  file action=read bare suffix=.parquet: import.parquet
  file action=read bare suffix=.ster: estimates.use
  file action=read bare suffix=.gph: graph.use
  file action=write bare suffix=.dta: save saveold iesave savesome
  file action=write suffix=.dta: postfile
  file action=write bare suffix=.csv: export.delimited
  file action=write bare suffix=.xls,.xlsx: export.excel
  file action=write bare suffix=.xlsx: putexcel.set
  file action=write suffix=.out: outsheet
  file action=write suffix=.raw: outfile
  file action=write suffix=.smcl,.log: log cmdlog
  file action=write bare suffix=.ster: estimates.save
  file action=write bare last suffix=.gph: graph.save
  file action=write bare: graph.export collect.export putdocx.save putpdf.save
  file action=write: esttab estout outreg outreg2 texsave listtex listtab tabout frmttable
  file action=mkdir bare: mkdir
  file action=chdir bare rest: cd chdir
  file action=remove bare: erase rm
  open: file.open
  copy: copy cp filefilter translate
  unpack: unzipfile
  do: do run
  do shares_locals: include
  confirm: confirm.file
  install: ssc.install net.install github.install
  version: version
  seed: set.seed set.rngstate
  draw: >-
    bootstrap bs bsample sample simulate permute drawnorm splitsample mi.impute bayes bayesmh bsqreg sqreg
    wildbootstrap lasso elasticnet boottest ritest randtreat wyoung rwolf
  shell: shell winexec xshell
  fetch: webuse freduse import.fred wbopendata
  arguments: args
  temporary: tempfile
  forget_locals: tempvar tempname gettoken unab syntax file.read macro.shift tokenize
  # Functions and system values in expressions start with an equals sign.
  working_folder: =c(pwd)
  reader: =c(username) =c(hostname)
  tested: =_rc =c(rc)
  check: =fileexists =direxists
  substitute: =subinstr
  is_missing: =missing =mi
  separator: =c(dirsep)

# The shortest form of each name that this file uses.
abbreviations: >-
  u:se sa:ve mer:ge ap:pend d:escribe inf:ile ou:tfile outs:heet ru:n conf:irm vers:ion se:t sh:ell xsh:ell
  gr:aph est:imates delim:ited exc:el inst:all f:ile ma:cro s:hift loc:al gl:obal forv:alues e:xit err:or
  cap:ture qui:etly n:oisily pr:ogram de:fine

# Commands that run the command after their colon.
prefixes: >-
  by bys byso bysor bysort xi svy bootstrap bs jackknife permute simulate statsby rolling stepwise sw nestreg
  eststo version frame mi bayes fmm fp mfp collect parallel ritest

random_functions: >-
  runiform runiformint uniform rnormal rbinomial rpoisson rbeta rgamma rchi2 rt rexponential rlogistic
  rweibull rnbinomial rhypergeometric rcauchy rlaplace rigaussian
