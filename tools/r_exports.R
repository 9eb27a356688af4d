# Writes what each installed R package puts on the search path.
#
#   Rscript tools/r_exports.R > src/reprolens/knowledge/languages/r-exports.txt
#
# To describe the same packages again, install those that the table names from conda-forge, as r-NAME.

# These attach other packages when they are loaded, which no file of theirs states.
collections <- c("tidyverse", "tidymodels", "easystats")

quoting <- c("substitute", "enquo", "enexpr", "ensym", "enquos", "enexprs", "ensyms", "quo", "quos")

exports <- function(package, folder) {
  if (package == "base") return(setdiff(ls(baseenv(), all.names = TRUE), ".Last.value"))
  namespace <- parseNamespaceFile(package, dirname(folder), mustExist = FALSE)
  index <- file.path(folder, "R", paste0(package, ".rdx"))
  defined <- if (file.exists(index)) names(readRDS(index)$variables) else character()
  matched <- lapply(namespace$exportPatterns, grep, defined, value = TRUE)
  found <- c(namespace$exports, namespace$exportMethods, unlist(matched))
  found[!startsWith(found, ".__")]
}

# Whether code takes the expression of a parameter. Under deparse() that only serves as a label.
quotes <- function(code, parameter) {
  if (!is.call(code)) return(FALSE)
  callee <- tail(all.names(code[[1]]), 1)
  if (any(callee %in% c("deparse", "deparse1"))) return(FALSE)
  is_embrace <- identical(callee, "{") && length(code) == 2 && identical(code[[2]], call("{", parameter))
  if (is_embrace || (any(callee %in% quoting) && as.character(parameter) %in% all.names(code))) return(TRUE)
  for (part in as.list(code)) if (!missing(part) && quotes(part, parameter)) return(TRUE)
  FALSE
}

may_quote_first_argument <- function(name, package) {
  f <- tryCatch(getExportedValue(package, name), error = function(e) NULL)
  if (!is.function(f) || is.primitive(f) || !length(formals(f))) return(FALSE)
  first <- names(formals(f))[1]
  used <- all.names(body(f))
  if (first == "...") return(TRUE)
  if (!first %in% used) return(!any(c("UseMethod", "standardGeneric") %in% used))
  (any(quoting %in% used) || "{" %in% used[-1]) && quotes(body(f), as.name(first))
}

data_sets <- function(folder) {
  index <- file.path(folder, "data", "Rdata.rdx")
  if (file.exists(index)) names(readRDS(index)$variables) else character()
}

attached <- function(package, folder) {
  if (!package %in% collections) return(names(readRDS(file.path(folder, "Meta", "package.rds"))$Depends))
  code <- sprintf("a <- .packages(); suppressMessages(library(%s)); cat(setdiff(.packages(), a))", package)
  output <- system2(file.path(R.home("bin"), "Rscript"), c("-e", shQuote(code)), stdout = TRUE)
  setdiff(strsplit(output, " ")[[1]], package)
}

cat("# Written by tools/r_exports.R under ", R.version.string, ". Tabs separate a package, the packages that it\n",
    "# attaches, its data sets, and its exports. A quote follows a function that may not evaluate its first argument.\n", sep = "")
installed <- installed.packages()
for (package in sort(unique(rownames(installed)), method = "radix")) {
  folder <- file.path(installed[package, "LibPath"], package)
  exported <- exports(package, folder)
  if (!suppressMessages(requireNamespace(package, quietly = TRUE))) next
  marked <- paste0(exported, ifelse(vapply(exported, may_quote_first_argument, NA, package), "'", ""))
  columns <- list(package, attached(package, folder), data_sets(folder), marked)
  words <- lapply(columns, function(names) sort(unique(grep("[[:space:]]", names, value = TRUE, invert = TRUE)), method = "radix"))
  cat(paste(vapply(words, paste, "", collapse = " "), collapse = "\t"), "\n", sep = "")
}
