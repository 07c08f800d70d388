# Fits and scores e1071's libsvm. Takes the job as JSON, and prints what `coppice train --json` would.
job <- jsonlite::fromJSON(commandArgs(TRUE)[1])
read <- function(path) {
  table <- read.csv(path, stringsAsFactors = TRUE)
  list(x = as.matrix(table[names(table) != job$target]), y = table[[job$target]])
}
train <- read(job$train)
test <- read(job$test)
classify <- job$task == "classification"
invisible(loadNamespace("e1071"))
set.seed(1)
fit <- system.time(model <- e1071::svm(
  train$x, train$y, kernel = job$settings$kernel, cost = job$settings$cost, gamma = c(job$settings$gamma, 1)[1],
  probability = classify, cachesize = 256, fitted = FALSE
))
scoring <- system.time(predicted <- predict(model, test$x, probability = classify))
figures <- if (classify) {
  chances <- attr(predicted, "probabilities")[cbind(names(predicted), as.character(test$y))]
  list(error = mean(as.character(predicted) != test$y), logLoss = -mean(log(chances)))
} else {
  list(rmse = sqrt(mean((predicted - test$y)^2)))
}
timings <- list(fit = fit[["elapsed"]], predict = scoring[["elapsed"]])
cat(jsonlite::toJSON(list(test = figures, timings = timings), auto_unbox = TRUE, digits = 8))
