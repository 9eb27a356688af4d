- name: private-folder-absent-files-and-a-user-written-command
  files: {README.md: "Run master.do in Stata 17.\n", master.do: "cd \"C:\\Users\\ann\\Dropbox\\paper\"\ndo \"code/absent.do\"\nuse \"data/absent.dta\", clear\nbootstrap, reps(100): reghdfe y x, absorb(id)\n"}
  steps: [master.do]
  at: ["master.do:1", "master.do:2", "master.do:3", "master.do:4"]
- name: a-package-that-works
  files:
    master.do: "version 17\nglobal root \"`c(pwd)'\"\nforeach p in reghdfe estout {\n  capture which `p'\n  if _rc ssc install `p'\n}\ncap mkdir \"$root/out\"\ndo \"$root/code/clean\" 2010\ndo \"${root}/code/fit.do\"\n"
    code/clean.do: "args year\nu \"$root/data/wave`year'\", clear\ntempfile w\nsave `w'\nimport delim using \"$root/data/extra\", clear\nmerge 1:1 id using `w', nogen\nsa \"$root/out/panel\", replace\n"
    code/fit.do: "use \"$root/out/panel.dta\"\neststo: reghdfe y x, a(id)\nesttab using \"$root/out/t1.tex\"\n"
    data/wave2010.dta: x
    data/extra.csv: "id\n1\n"
  steps: [master.do]
  clean: true
  inputs: {data/wave2010.dta: shipped, data/extra.csv: shipped}
- name: inputs-under-a-private-root
  files: {master.do: "global root \"/Users/ann/paper\"\ndo \"$root/code/a.do\"\n", code/a.do: "use \"$root/data/here\"\nappend using \"$root/data/gone\"\n", data/here.dta: x}
  at: ["master.do:2", "code/a.do:2"]
  inputs: {data/here.dta: shipped, data/gone.dta: missing}
- name: root-only-for-its-authors
  files: {master.do: "if c(username) == \"ann\" global root \"C:/ann\"\nelse if \"`c(username)'\" == \"bo\" {\n  global root \"/Users/bo\"\n}\nuse \"$root/a.dta\"\n", a.dta: x}
  at: ["master.do:5"]
- name: root-for-everyone-else
  files: {master.do: "if c(username) == \"ann\" {\n  cd \"C:/ann/paper\"\n  global root \"C:/ann/paper\"\n}\nelse {\n  global root .\n}\nuse \"$root/a.dta\"\n", a.dta: x}
  clean: true
- name: loops
  files: {a.do: "local waves a b\nforeach w of local waves {\n  forvalues y = 2010(5)2015 {\n    append using data/`w'_`y'\n  }\n}\n", data/a_2010.dta: x, data/a_2015.dta: x, data/b_2010.dta: x}
  inputs: {data/a_2015.dta: shipped, data/b_2015.dta: missing}
- name: comments-hide-commands
  files: {a.do: "* use a ///\n  use b\n/* use c /* nested */\nuse d */\n// use e\ndisplay \"use f // g\" // reghdfe\n#delimit ;\n* use h\nuse i;\n#delimit cr\nexit\nuse j\n"}
  clean: true
- name: commands-over-several-lines
  files: {a.do: "merge 1:1 id ///  the key\n  using gone\n#d ;\nimport excel\n  \"raw data.xlsx\",\n firstrow;\n#d cr\nappend using /*\n*/ third\n"}
  at: ["a.do:1", "a.do:4", "a.do:8"]
- name: prepared-for-an-absent-file
  files: {a.do: "capture use cache\ncapture confirm file \"extra.dta\"\nif _rc == 0 {\n  append using extra\n}\nif fileexists(\"b.dta\") use b\nsysuse auto, clear\n"}
  clean: true
- name: include-shares-locals-and-do-does-not
  files: {a.do: "local f one\ninclude set.do\nuse `f'\ndo reset.do\nuse `f'\n", set.do: "local f two\n", reset.do: "local f three\n", two.dta: x}
  clean: true
- name: program-with-arguments
  files: {a.do: "program define load_wave\n  args n\n  use \"data/w`n'\", clear\nend\nload_wave 1\nload_wave 2\n", data/w1.dta: x}
  inputs: {data/w1.dta: shipped, data/w2.dta: missing}
- name: shipped-ado-files
  files: {a.do: "adopath ++ ado\nsysuse auto\nreghdfe price mpg\nmytable price\n", ado/r/reghdfe.ado: "program reghdfe\nftools\nend\n", ado/mytable.ado: "program mytable\nsummarize `0'\nend\n"}
  clean: true
- name: command-that-nothing-defines
  files: {a.do: "sysuse auto\nmake_table price\n"}
  at: ["a.do:2"]
- name: command-of-an-installed-package-that-we-do-not-know
  files: {a.do: "ssc install tidetools\nsysuse auto\ntide_table price\n"}
  clean: true
- name: output-folder-is-absent
  files: {a.do: "sysuse auto\nscatter price mpg\ngraph export \"figures/f1.pdf\", replace\n"}
  at: ["a.do:3"]
- name: downloaded-and-unpacked
  files: {a.do: "copy \"https://data.example/w.zip\" w.zip\nunzipfile w\nuse w1\nuse https://data.example/b.dta\n"}
  clean: true
- name: other-languages-inside
  files: {a.do: "mata:\nvoid f() {\n  use(1)\n}\nend\ninput id str5 w\n1 use\nend\npython\nimport os\nend\n"}
  clean: true
- name: brace-is-not-closed
  files: {a.do: "sysuse auto\nforeach v in price mpg {\n  summarize `v'\n"}
  at: ["a.do:2"]
- name: modelsim-macro-is-no-stata
  files: {sim.do: "vlib work\nvsim top\nrun 100ns\n"}
  clean: true
- name: do-file-in-another-letter-case-is-still-followed
  files: {master.do: "global d data\ndo code/Fit\n", code/fit.do: "use $d/gone\n"}
  at: ["master.do:2"]
  inputs: {data/gone.dta: missing}
- name: r-code-inside
  files: {a.do: "ssc install rsource\nrsource, terminator(END_OF_R)\nlibrary(stats)\nEND_OF_R\n"}
  clean: true
- name: code-and-data-under-two-placeholders
  files: {master.do: "global data \"XXX/paper\"\nglobal code \"XXX/paper/programs\"\ncd \"$data\"\ndo \"$code/build/a.do\"\n", build/a.do: "use raw/here\nuse raw/gone\n", raw/here.dta: x}
  at: ["master.do:3", "build/a.do:2"]
  inputs: {raw/here.dta: shipped, raw/gone.dta: missing}
