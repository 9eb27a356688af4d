- name: object-that-nothing-defines
  files: {a.R: "fit <- lm(y ~ x, data = trials)\nprint(fit)\n"}
  at: ["a.R:1"]
- name: function-of-a-package-that-is-not-loaded
  files: {DESCRIPTION: "Package: x\nImports: ggplot2\n", a.R: "library(ggplot2)\nd <- cars %>% head()\nread_csv('d.csv')\n", d.csv: "x\n1\n"}
  at: ["a.R:2", "a.R:3"]
- name: columns-formulas-and-attached-data
  files:
    DESCRIPTION: "Package: x\nImports: tidyverse, data.table, survival, foreach\n"
    a.R: |
      library(tidyverse); library(data.table); library(survival); library(foreach)
      d <- starwars %>% filter(height > 100) |> mutate(bmi = mass / height^2) %>% select(starts_with("b"))
      ggplot(d, aes(bmi)) + geom_point(aes(y = birth_year)) + facet_wrap(vars(sex))
      fit <- lm(dist ~ poly(speed, 2), cars, weights = speed, subset = dist > 3)
      coxph(Surv(time, status) ~ age, lung)
      t <- as.data.table(cars); t[speed > 4, .(m = mean(dist)), by = speed][, z := .N]
      with(cars, plot(speed, dist)); subset(cars, speed > 3, select = dist); curve(dnorm(x))
      by_group <- function(data, column) summarise(data, m = mean({{ column }}))
      by_group(cars, speed); e <- quote(a + b); mapping <- aes(speed, dist)
      foreach(i = 1:2) %do% print(i)
      if (!exists("cache")) cache <- 1
      for (i in 1:3) { if (i > 1) print(previous); previous <- i }
      count <- function() total <<- 1
      count(); print(total)
      attach(cars); mean(speed)
  clean: true
- name: package-that-we-do-not-know
  files: {DESCRIPTION: "Package: x\nImports: tidefit\n", a.R: "library(tidefit)\nfit_tide(brest$level)\nprint(brest)\n"}
  clean: true
- name: variables-carry-through-source
  files: {main.R: "folder <- 'data'\nsource('R/load.R')\nprint(obs)\nprint(other)\n", R/load.R: "obs <- read.csv(file.path(folder, 'gone.csv'))\n", data/a.txt: x}
  at: ["main.R:4"]
  inputs: {data/gone.csv: missing}
- name: sourced-file-uses-its-callers-names
  files: {main.R: "n <- 3\nsource('fit.R')\n", fit.R: "print(rnorm(n))\n"}
  clean: true
- name: files-sourced-from-a-listing
  files: {main.R: "n <- 3\nfor (f in list.files('R', full.names = TRUE)) source(f)\nprint(m)\n", R/fit.R: "m <- n + 1\n"}
  clean: true
- name: one-session-for-two-scripts
  files: {1_clean.R: "obs <- data.frame(x = 1:3)\n", 2_analysis.R: "print(mean(obs$x))\n", README.md: "Run 1_clean.R, then 2_analysis.R, without restarting R.\n"}
  clean: true
- name: two-scripts-and-no-word-of-a-session
  files: {1_clean.R: "obs <- data.frame(x = 1:3)\n", 2_analysis.R: "print(mean(obs$x))\n", README.md: "```sh\nRscript 1_clean.R\nRscript 2_analysis.R\n```\n"}
  at: ["2_analysis.R:1"]
- name: loaded-objects
  files: {a.R: "load('w.RData')\nprint(anything)\nggplot(anything)\n", w.RData: x}
  at: ["a.R:3"]
- name: inputs-after-a-private-setwd
  files: {a.R: "setwd('~/Dropbox/paper')\na <- read.csv('shipped.csv')\nb <- read.csv('absent.csv')\n", shipped.csv: "x\n1\n"}
  inputs: {shipped.csv: shipped, absent.csv: missing}
- name: only-in-rstudio
  files: {DESCRIPTION: "Package: x\nImports: rstudioapi\n", a.R: "setwd(dirname(rstudioapi::getActiveDocumentContext()$path))\n"}
  at: ["a.R:1"]
- name: rstudio-only-where-it-is-there
  files: {DESCRIPTION: "Package: x\nImports: rstudioapi\n", a.R: "if (rstudioapi::isAvailable()) setwd(dirname(rstudioapi::getSourceEditorContext()$path))\nif (interactive()) View(cars)\nif (Sys.getenv('RSTUDIO') == '1') rstudioapi::documentPath()\n"}
  clean: true
- name: bad-escape
  files: {fit.R: "label <- \"\\sigma\"\n"}
  at: ["fit.R:1"]
- name: targets
  files: {DESCRIPTION: "Package: x\nImports: targets\n", R/f.R: "fit <- function(d) lm(y ~ x, d)\n", _targets.R: "library(targets)\ntar_source()\nlist(\n  tar_target(m, fit(d)),\n  tar_target(f, 'data/absent.csv', format = 'file'),\n  tar_target(d, read.csv(f))\n)\n"}
  inputs: {data/absent.csv: missing}
- name: targets-that-work
  files: {DESCRIPTION: "Package: x\nImports: targets, dplyr\n", d.csv: "x\n1\n", R/f.R: "tidy <- function(d) d %>% filter(x > 0)\nkeep <- function(d) { write.csv(d, 'o.csv'); 'o.csv' }\n", _targets.R: "library(targets)\nsource('R/f.R')\ntar_option_set(packages = 'dplyr')\nlist(\n  tar_target(f, 'd.csv', format = 'file'),\n  tar_target(d, tidy(read.csv(f))),\n  tar_target(o, keep(d), format = 'file')\n)\n"}
  clean: true
- name: chunks-that-do-not-run
  files: {DESCRIPTION: "Package: a\nImports: knitr, rmarkdown\n", a.Rmd: "```{r, eval=c(1)}\nx <- 1\ny <- read.csv('a.csv')\n```\n```{r b, eval=-1}\nread.csv('b.csv')\nx\n```\n```{r, error=TRUE}\nghost\n```\n```{r}\n#| eval: false\nread.csv(\n```\n```{r}\nknitr::opts_chunk$set(eval = FALSE)\n```\n```{r}\nread.csv('c.csv')\n```\n"}
  clean: true
- name: chunk-runs-its-second-expression
  files: {DESCRIPTION: "Package: a\nImports: knitr, rmarkdown\n", a.Rmd: "---\nparams:\n  data: gone.csv\n---\n```{r, eval=2}\nx <- 1\ny <- read.csv(params$data)\n```\n"}
  at: ["a.Rmd:7"]
- name: child-document
  files: {DESCRIPTION: "Package: a\nImports: knitr, rmarkdown\n", a.Rmd: "```{r}\nn <- 1\n```\n```{r, child='b.Rmd'}\n```\n```{r}\nm\n```\n", b.Rmd: "```{r}\nm <- n\n```\n"}
  clean: true
- name: address-as-input
  files: {a.R: "d <- read.csv('https://data.example/levels.csv')\nload(url('https://data.example/w.RData'))\n"}
  clean: true
  needs: [network]
- name: packages-that-come-with-r
  files: {a.R: "library(MASS)\nlibrary(foreign)\nlibrary(nnet)\nprint(ginv(diag(2)))\n"}
  clean: true
- name: personal-data
  files: {a.R: "print(nrow(read.csv('survey.csv')))\n", survey.csv: "IPAddress,RecipientEmail,dob,score\n192.0.2.4,a@example.org,1980-02-03,4\n192.0.2.9,b@example.org,1975-11-21,2\n"}
  personal: [IPAddress, RecipientEmail, dob]
  hidden: a@example.org
- name: matlab-supplies-the-suffix
  files: {main.m: "run('lib/setup')\nx = xlsread('survey', 'Sheet1');\n", lib/setup.m: "a = 1;\n", survey.xlsx: "PK"}
  clean: true
- name: second-script-clears-the-session
  files: {main.R: "obs <- 1:3\nsource('fit.R')\n", fit.R: "rm(list = ls())\nprint(mean(obs))\n"}
  at: ["fit.R:2"]
- name: inputs-from-options-and-settings
  files:
    DESCRIPTION: "Package: x\nImports: optparse, yaml\n"
    README.md: "```sh\nRscript fit.R --sites=given.csv\n```\n"
    config.yml: "paths:\n  levels: data/levels.csv\n"
    fit.R: "library(optparse)\nopt <- parse_args(OptionParser(option_list = list(\n  make_option(c('-d', '--data'), default = 'usual.csv'), make_option('--sites', default = 'unused.csv'))))\nread.csv(opt$data)\nread.csv(opt$sites)\nread.csv(yaml::read_yaml('config.yml')$paths$levels)\n"
  inputs: {usual.csv: missing, given.csv: missing, data/levels.csv: missing}
- name: names-of-the-artifacts-own-package
  files: {DESCRIPTION: "Package: tides\n", NAMESPACE: "export(fit_tide)\n", R/fit.R: "fit_tide <- function(d) d\nlimit <- max_depth()\n", data-raw/brest.R: "brest <- 1\n", analysis/a.R: "library(tides)\nfit_tide(brest)\nprint(brest)\n"}
  clean: true
- name: packages-attached-indirectly
  files: {DESCRIPTION: "Package: x\nImports: dplyr, tidyr, readr\n", a.R: "do.call('library', list('dplyr'))\nMap(library, 'tidyr', character.only = TRUE)\nuse_all <- function(p) for (one in p) require(one, character.only = TRUE)\nuse_all(c('readr'))\nformat_csv(gather(mutate(cars)))\n"}
  clean: true
- name: folders-of-chunks
  files: {DESCRIPTION: "Package: a\nImports: knitr, rmarkdown\n", doc/a.Rmd: "```{r}\nsetwd('../data')\nread.csv('d.csv')\n```\n```{r}\nknitr::opts_knit$set(root.dir = '..')\nsource('style.R')\n```\n```{r}\nread.csv('data/d.csv')\n```\n", doc/style.R: "size <- 1\n", data/d.csv: "x\n1\n"}
  clean: true
