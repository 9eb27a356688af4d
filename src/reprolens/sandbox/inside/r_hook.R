# Runs in the sandbox, in every R of a step: tells the tracer the line of an error, and whether the code looks
# at the status of a command that it starts. R keeps no line numbers in a script, so it is parsed again.
local({
  note <- function(target, kind, place, checked = FALSE, said = "") {
    where <- if (length(place$line)) {
      sprintf(',"path":%s,"line":%d', encodeString(place$path, quote = '"'), place$line)
    } else ""
    text <- sprintf('{"kind":"%s","checked":%s,"text":"%s"%s}', kind, tolower(checked), said, where)
    invisible(file.create(paste0("/probes/note/", target, "/", text), showWarnings = FALSE))
  }
  start <- getwd()
  script <- gsub("~+~", " ", sub("^--file=", "", grep("^--file=", commandArgs(), value = TRUE)), fixed = TRUE)
  if (!length(script)) script <- commandArgs()[match("-f", commandArgs()) + 1]
  script <- normalizePath(script[!is.na(script)][1], mustWork = FALSE)
  finished <- 0
  addTaskCallback(function(...) {
    finished <<- finished + 1
    TRUE
  })

  # The script and the files that are being sourced, innermost first, each with its running statement.
  running <- function() {
    files <- list(list(path = script, index = finished + 1))
    for (n in seq_len(sys.nframe())) {
      frame <- sys.frame(n)
      if (identical(sys.function(n), base::source) && is.character(frame$ofile)) {
        paths <- file.path(c(getwd(), frame$owd, start), frame$ofile)
        path <- c(paths[file.exists(paths)], frame$ofile)[1]
        if (file.exists(path)) files <- c(list(list(path = normalizePath(path), index = frame$i)), files)
      }
    }
    files[[1]]
  }
  holds <- function(code, call) {
    is.call(code) && (identical(deparse(code), call) || any(vapply(parts(code), holds, NA, call)))
  }
  parts <- function(code) Filter(is.call, as.list(code))
  # The innermost statement of `block` that holds `call`, with its line.
  statement <- function(block, call) {
    lines <- attr(block, "srcref")
    for (n in seq_along(block)) {
      if (is.call(block[[n]]) && holds(block[[n]], call)) {
        inner <- statement(block[[n]], call)
        if (length(inner)) return(inner)
        if (is.list(lines)) return(list(code = block[[n]], line = lines[[n]][1]))
      }
    }
    NULL
  }
  place_of <- function(calls) {
    file <- running()
    if (!file.exists(file$path)) return(NULL)
    code <- tryCatch(parse(file$path, keep.source = TRUE), error = conditionMessage)
    if (is.character(code)) {
      line <- regmatches(code, regexec("(?:line |:)([0-9]+)[:)]", code))[[1]][2]
      return(list(path = file$path, line = as.integer(line[!is.na(line)])))
    }
    if (!length(file$index) || file$index > length(code)) return(NULL)
    definitions <- vapply(code, function(item) "function" %in% all.names(item), NA)
    for (call in lapply(rev(calls), deparse)) {
      found <- c(statement(code[file$index], call), statement(code[definitions], call))
      if (length(found)) return(c(found[1:2], path = file$path, list(all = code)))
    }
    list(path = file$path, line = attr(code, "srcref")[[file$index]][1])
  }

  if (!interactive()) options(error = function() {
    calls <- sys.calls()
    try(note("self", "error", place_of(utils::tail(calls[-length(calls)], 30))), silent = TRUE)
    cat("Execution halted\n", file = stderr())
    quit("no", 1, runLast = FALSE)
  })

  # RStudio has a mirror set. Without one, install.packages() is an error even for a package that is there.
  mirrors <- file.path(R.home("doc"), "CRAN_mirrors.csv")
  if (file.exists(mirrors) && all(getOption("repos") == "@CRAN@")) {
    options(repos = c(CRAN = sub('.*?(https://[^",]+).*', "\\1", readLines(mirrors, 2)[2], perl = TRUE)))
  }

  # By default, knit() only prints a chunk's error into the document.
  setHook(packageEvent("knitr", "onLoad"), function(...) knitr::opts_chunk$set(error = FALSE))

  # mclapply only warns of an error in a worker.
  if (exists("globalCallingHandlers")) globalCallingHandlers(warning = function(warning) {
    if (grepl("errors? in user code|resulted in an error|not deliver", conditionMessage(warning))) {
      place <- place_of(utils::tail(sys.calls(), 30))
      if (!any(grepl("try-error", deparse(place$all)))) {
        note("self", "crashed", place, said = "Error: a parallel worker failed")
      }
    }
  })

  # Whether the value of `call` in `code` is more than dropped, printed, or kept under a name that is never used.
  is_tested <- function(code, call, all) {
    if (!is.call(code) || identical(deparse(code), call)) return(FALSE)
    head <- deparse(code[[1]])[1]
    inner <- Find(function(part) holds(part, call), parts(code))
    if (head %in% c("<-", "=", "<<-") && identical(deparse(inner), call)) {
      return(sum(all.names(all) == deparse(code[[2]])[1]) > 1)
    }
    is_body <- head %in% c("if", "while") && !identical(inner, code[[2]])
    passes <- is_body || head %in% c("{", "(", "for", "function", "<-", "=", "invisible", "print", "cat", "try")
    !(passes || grepl("apply$|^walk$", head)) || is_tested(inner, call, all)
  }
  noting <- function(original) function(...) {
    call <- sys.call()
    try(silent = TRUE, {
      place <- place_of(list(call))
      code <- if (sys.parent()) body(sys.function(sys.parent()))
      all <- if (length(place$code)) place$all else code
      if (length(place$code)) code <- place$code
      if (!holds(code, deparse(call))) code <- call
      # With its output captured, the status is only an attribute of the value.
      is_captured <- isTRUE(list(...)$intern) || isTRUE(list(...)$stdout)
      checked <- if (is_captured) any(grepl("status|tryCatch", deparse(all))) else is_tested(code, deparse(call), all)
      note("next", "started", place, checked)
    })
    original(...)
  }
  attach(
    list(system = noting(base::system), system2 = noting(base::system2)),
    name = "reprolens_hook",
    warn.conflicts = FALSE
  )
})
