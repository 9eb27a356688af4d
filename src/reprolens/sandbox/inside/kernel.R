# Runs in the sandbox: starts R's kernel, or knits a document, with the tools kept out of the code's reach.
local({
  tools <- file.path(R.home(), "tools")
  hidden <- setdiff(list.files(tools), c("IRdisplay", "IRkernel", "repr", "knitr"))
  .libPaths(c(.libPaths(), tools))
  guard <- function(loader, absent) function(package, ..., character.only = FALSE) {
    call <- sys.call()
    call[[1]] <- loader
    if (missing(package)) return(eval.parent(call))
    name <- if (character.only) package else as.character(substitute(package))
    if (name[1] %in% hidden) absent(name[1]) else invisible(eval.parent(call))
  }
  refuse <- function(name) stop(sprintf("there is no package called '%s'", name), call. = FALSE)
  attach(
    list(
      library = guard(quote(base::library), refuse),
      require = guard(quote(base::require), function(name) invisible(FALSE))
    ),
    name = "reprolens",
    warn.conflicts = FALSE
  )
})
local({
  given <- commandArgs(trailingOnly = TRUE)
  # An artifact's own image may lack the tool.
  absent <- function(tool) stop(tool, ": not found", call. = FALSE)
  if (given[1] == "knit") {
    if (requireNamespace("knitr", quietly = TRUE)) {
      knitr::opts_chunk$set(error = FALSE)
      invisible(knitr::knit(given[2], quiet = TRUE, envir = globalenv()))
    } else absent("knitr")
  } else {
    if (requireNamespace("IRkernel", quietly = TRUE)) IRkernel::main(given[2]) else absent("IRkernel")
  }
})
