# Writes rpart.json, the answers that rpart.test.ts compares with. Run from the project's root:
#   Rscript test/reference/rpart.R
library(rpart)
library(jsonlite)

# Besides the samples, three small tables are stored with their answers: rpart's `stagec` (prostate cancer) and
# `cu.summary` (cars, from Consumer Reports), and MASS's `housing` (a survey in Copenhagen, with counts as weights).
stored <- list(stagec = transform(stagec[-1], pgstat = factor(pgstat)), cars = cu.summary, housing = MASS::housing)

# `weight` names a column. `costs` is by actual, then predicted, class.
case <- function(table, target, cp, minSplit = 20, minLeaf = 7, maxDepth = 30, ...) {
  list(table = table, target = target, cp = cp, minSplit = minSplit, minLeaf = minLeaf, maxDepth = maxDepth, ...)
}
cases <- list(
  case("credit", "Status", 0.003),
  case("credit", "Amount", 0.002, 60, 20),
  case("credit", "Job", 0.003, 60, 20, 5),
  case("ames", "Sale_Price", 0.002),
  case("glass", "type", 0),
  case("letter", "lettr", 0.004),
  case("credit", "Status", 0.005, 60, 20, weight = "Price", priors = c(0.4, 0.6), costs = rbind(c(0, 3), c(1, 0))),
  case("credit", "Income", 0.004, 60, 20, weight = "Amount"),
  case("credit", "Job", 0.003, 60, 20, 5, criterion = "entropy"),
  case("credit", "Job", 0.004, 90, 30, 4, weight = "Age",
       costs = rbind(c(0, 1, 2, 1), c(3, 0, 1, 2), c(5, 4, 0, 1), c(2, 2.5, 1, 0))),
  case("glass", "type", 0.01, criterion = "entropy", priors = rep(1 / 6, 6)),
  case("stagec", "pgstat", 0, costs = rbind(c(0, 1), c(2.5, 0))),
  case("stagec", "pgstat", 0, priors = c(0.55, 0.45)),
  case("cars", "Price", 0.001),
  case("housing", "Sat", 0, 6, 3, weight = "Freq", balanced = TRUE)
)

answer <- function(case) {
  data <- stored[[case$table]]
  if (is.null(data)) {
    data <- read.csv(sprintf("src-main/io/samples/%s.csv.gz", case$table), na.strings = "", stringsAsFactors = TRUE)
  }
  data <- data[!is.na(data[[case$target]]), ]
  # rpart takes weights as counts of rows, so its standard errors depend on their unit.
  weights <- if (is.null(case$weight)) rep(1, nrow(data)) else data[[case$weight]] / mean(data[[case$weight]])
  data <- data[setdiff(names(data), case$weight)]
  settings <- list(
    reformulate(".", case$target), data, weights = weights, x = TRUE,
    cp = case$cp, minsplit = case$minSplit, minbucket = case$minLeaf, maxdepth = case$maxDepth,
    maxcompete = 0, xval = (seq_len(nrow(data)) - 1) %% 10 + 1
  )
  classes <- levels(data[[case$target]])
  if (length(classes)) {
    settings$parms <- list(split = if (is.null(case$criterion)) "gini" else "information")
    settings$parms$prior <- case$priors
    settings$parms$loss <- case$costs
  }
  fit <- do.call(rpart, settings)
  sizes <- unname(fit$cptable)
  # rpart's own cross-validation reads the costs transposed, which puts the root's relative error far from 1.
  # Its held-out predictions are sound, so they are scored here.
  if (!is.null(case$costs)) {
    actual <- as.integer(data[[case$target]])
    factors <- fit$parms$prior / prop.table(tapply(weights, actual, sum))
    losses <- apply(xpred.rpart(fit, settings$xval), 2, function(predicted) {
      case$costs[cbind(actual, predicted)] * factors[actual]
    })
    sums <- colSums(weights * losses)
    sizes[, 4:5] <- cbind(sums, sqrt(colSums(weights * losses^2) - sums^2 / nrow(data))) / fit$frame$dev[1]
  }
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

  # Up to 150 rows, spread evenly, are scored as they are, and again with every third cell blanked.
  places <- unique(round(seq(1, nrow(data), length.out = 150)))
  blanked <- data[places, names(data) != case$target]
  # In a balanced design every blank would meet a tie between the two sides.
  if (is.null(case$balanced)) blanked[(row(blanked) + col(blanked)) %% 3 == 0] <- NA
  scored <- rbind(data[places, names(blanked)], blanked)
  outputs <- if (length(classes)) {
    cbind(predict(fit, scored, type = "vector") - 1, predict(fit, scored, type = "prob"))
  } else {
    cbind(predict(fit, scored))
  }
  keys <- apply(outputs, 1, paste, collapse = " ")

  c(case, list(
    classes = I(as.character(classes)),
    nodes = nodes,
    sizes = sizes,
    importance = Map(list, names(fit$variable.importance), prop.table(fit$variable.importance), USE.NAMES = FALSE),
    places = places - 1,
    outputs = unname(outputs[!duplicated(keys), , drop = FALSE]),
    outputOfRow = match(keys, unique(keys)) - 1
  ))
}

columnsOf <- function(data) {
  unname(Map(function(name, cells) {
    type <- if (is.ordered(cells)) "ordinal" else if (is.factor(cells)) "categorical" else "numeric"
    list(name = name, type = type, levels = I(as.character(levels(cells))), cells = as.numeric(cells) - is.factor(cells))
  }, names(data), data))
}

answers <- list(
  rpart = as.character(packageVersion("rpart")),
  tables = lapply(stored, columnsOf),
  cases = lapply(cases, answer)
)
write_json(answers, "test/reference/rpart.json", auto_unbox = TRUE, digits = I(11), na = "null")
