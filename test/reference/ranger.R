# Writes ranger.json, the answers that ranger.test.ts compares with. Run from the project's root:
#   Rscript test/reference/ranger.R
library(ranger)
library(jsonlite)

TREES <- 200
SEEDS <- 10

# Each case takes the first rows of a sample that have no missing cell.
cases <- list(
  list(table = "credit", target = "Status", rows = 1200, columnsPerSplit = 3, minSplit = 2),
  list(table = "glass", target = "type", rows = 214, columnsPerSplit = 3, minSplit = 2),
  list(table = "credit", target = "Amount", rows = 1200, columnsPerSplit = 4, minSplit = 6)
)

answer <- function(case) {
  data <- read.csv(sprintf("src-main/io/samples/%s.csv.gz", case$table), na.strings = "", stringsAsFactors = TRUE)
  data <- head(na.omit(data), case$rows)
  classes <- is.factor(data[[case$target]])
  grow <- function(seed, importance) {
    # ranger leaves a node of min.node.size rows unsplit.
    ranger(
      dependent.variable.name = case$target, data = data, num.trees = TREES, mtry = case$columnsPerSplit,
      min.node.size = case$minSplit - 1, respect.unordered.factors = "partition", importance = importance,
      seed = 1000 * seed + 7, num.threads = 1
    )
  }
  permuted <- lapply(seq_len(SEEDS), grow, "permutation")
  shares <- sapply(seq_len(SEEDS), function(seed) proportions(grow(seed, "impurity")$variable.importance))
  errors <- sapply(permuted, function(forest) if (classes) forest$prediction.error else sqrt(forest$prediction.error))
  overSeeds <- function(values) list(mean = I(unname(rowMeans(values))), deviation = I(unname(apply(values, 1, sd))))
  c(case, list(
    predictors = rownames(shares), error = overSeeds(rbind(errors)), riskDecrease = overSeeds(shares),
    permutation = overSeeds(sapply(permuted, `[[`, "variable.importance"))
  ))
}

write_json(
  list(ranger = format(packageVersion("ranger")), trees = TREES, seeds = SEEDS, cases = lapply(cases, answer)),
  "test/reference/ranger.json", auto_unbox = TRUE, digits = I(5)
)
