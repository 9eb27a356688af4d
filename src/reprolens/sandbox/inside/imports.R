# Runs in the sandbox: tries each package that its task lists.
setwd(Sys.getenv("REPROLENS_EXCHANGE"))
for (line in readLines("imports.txt")) {
  words <- strsplit(line, " ")[[1]]
  failed <- !requireNamespace(words[2], quietly = TRUE)
  error <- if (failed) sprintf('"Error", "there is no package called \'%s\'"', words[2]) else '"", ""'
  cat(sprintf("[%s, %s]\n", words[1], error), file = "imports.jsonl", append = TRUE)
}
