# Writes rpart.json, the answers that rpart.test.ts compares with. Run from the project's root:
#   Rscript test/reference/rpart.R
library(rpart)
library(jsonlite)

cases <- list(
  list(table = "credit", target = "Status", cp = 0.003, minSplit = 20, minLeaf = 7, maxDepth = 30),
  list(table = "credit", target = "Amount", cp = 0.002, minSplit = 60, minLeaf = 20, maxDepth = 30),
  list(table = "credit", target = "Job", cp = 0.003, minSplit = 60, minLeaf = 20, maxDepth = 5),
  list(table = "ames", target = "Sale_Price", cp = 0.002, minSplit = 20, minLeaf = 7, maxDepth = 30),
  list(table = "glass", target = "type", cp = 0, minSplit = 20, minLeaf = 7, maxDepth = 30),
  list(table = "letter", target = "lettr", cp = 0.004, minSplit = 20, minLeaf = 7, maxDepth = 30)
)

answer <- function(case) {
  data <- read.csv(sprintf("src-main/io/samples/%s.csv.gz", case$table), na.strings = "", stringsAsFactors = TRUE)
  data <- data[!is.na(data[[case$target]]), ]
  fit <- rpart(
    reformulate(".", case$target), data,
    cp = case$cp, minsplit = case$minSplit, minbucket = case$minLeaf, maxdepth = case$maxDepth,
    maxcompete = 0, xval = (seq_len(nrow(data)) - 1) %% 10 + 1
  )
  frame <- fit$frame
  asked <- frame$var != "<leaf>"
  first <- cumsum(c(1, asked + frame$nsurrogate))

  # A question is its column, its threshold or the levels of one side, and its gain or agreement.
  question <- function(row, scale) {
    column <- rownames(fit$splits)[row]
    cut <- fit$splits[row, "index"]
    if (is.factor(data[[column]])) cut <- I(levels(data[[column]])[which(fit$csplit[cut, ] == 1)])
    list(column, cut, fit$splits[row, "improve"] * scale)
  }
  nodes <- lapply(seq_len(nrow(frame)), function(i) {
    node <- list(id = as.numeric(rownames(frame)[i]), rows = frame$n[i], risk = frame$dev[i])
    if (asked[i]) {
      node$question <- question(first[i], if (fit$method == "anova") frame$dev[i] else 1)
      node$surrogates <- lapply(first[i] + seq_len(frame$nsurrogate[i]), question, 1)
    }
    node
  })
  c(case, list(
    nodes = nodes,
    sizes = unname(fit$cptable),
    importance = Map(list, names(fit$variable.importance), prop.table(fit$variable.importance), USE.NAMES = FALSE)
  ))
}

answers <- list(rpart = as.character(packageVersion("rpart")), cases = lapply(cases, answer))
write_json(answers, "test/reference/rpart.json", auto_unbox = TRUE, digits = I(12))
