# Fits, prunes and scores rpart. Takes the job as JSON, and prints what `coppice train --json` would.
job <- jsonlite::fromJSON(commandArgs(TRUE)[1])
read <- function(path) read.csv(path, stringsAsFactors = TRUE, na.strings = "")
train <- read(job$train)
test <- read(job$test)
set.seed(1)
fit <- system.time({
  tree <- rpart::rpart(reformulate(".", job$target), train, cp = job$settings$cp, xval = 10)
  tree <- rpart::prune(tree, tree$cptable[which.min(tree$cptable[, "xerror"]), "CP"])
})
actual <- test[[job$target]]
figures <- if (is.factor(actual)) {
  list(error = mean(as.character(predict(tree, test, type = "class")) != actual))
} else {
  list(rmse = sqrt(mean((predict(tree, test) - actual)^2)))
}
cat(jsonlite::toJSON(list(test = figures, timings = list(fit = fit[["elapsed"]])), auto_unbox = TRUE, digits = 8))
