# Runs and scores cv.glmnet, its folds on forked processes. Takes the job as JSON, and prints what `coppice train --json` would.
job <- jsonlite::fromJSON(commandArgs(TRUE)[1])
suppressMessages(library(glmnet))
read <- function(path) read.csv(path, na.strings = "", check.names = FALSE)
train <- read(job$train)
table <- rbind(train, read(job$test))
learning <- seq_len(nrow(train))
y <- table[[job$target]]
if (job$task == "classification") y <- factor(y)
table[[job$target]] <- NULL
for (name in names(Filter(function(cells) is.numeric(cells) && anyNA(cells), table))) {
  table[[paste0(name, "_missing")]] <- as.numeric(is.na(table[[name]]))
}
table[] <- lapply(table, function(cells) {
  if (is.character(cells)) addNA(factor(cells), ifany = TRUE) else replace(cells, is.na(cells), mean(cells[learning], na.rm = TRUE))
})
table <- Filter(function(cells) length(unique(cells)) > 1, table)
x <- if (any(sapply(table, is.factor))) model.matrix(~., table)[, -1] else as.matrix(table) + 0
xLearning <- x[learning, ]

# What doMC would do, which Debian's glmnet does not bring along.
foreach::setDoPar(function(loop, body, scope, data) {
  parallel::mclapply(as.list(iterators::iter(loop)), function(arguments) eval(body, arguments, scope), mc.cores = job$threads)
})
family <- if (!is.factor(y)) "gaussian" else if (nlevels(y) == 2) "binomial" else "multinomial"
timed <- function(parallel) {
  set.seed(1)
  seconds <- system.time(model <- suppressWarnings(
    cv.glmnet(xLearning, y[learning], family = family, alpha = job$settings$mixing, nfolds = job$settings$folds, parallel = parallel)
  ))[["elapsed"]]
  list(model = model, seconds = seconds)
}
run <- timed(job$threads > 1)
# Forking can cost a small fit more than it saves.
if (job$threads > 1 && run$seconds < 3) run$seconds <- min(run$seconds, timed(FALSE)$seconds)

predicted <- drop(predict(run$model, x[-learning, ], s = "lambda.min", type = "response"))
actual <- y[-learning]
figures <- if (is.factor(y)) {
  if (family == "binomial") predicted <- cbind(1 - predicted, predicted)
  chances <- predicted[cbind(seq_along(actual), as.integer(actual))]
  list(error = mean(max.col(predicted, "first") != as.integer(actual)), logLoss = -mean(log(pmax(chances, 1e-15))))
} else {
  list(rmse = sqrt(mean((predicted - actual)^2)))
}
cat(jsonlite::toJSON(list(test = figures, timings = list(fit = run$seconds)), auto_unbox = TRUE, digits = 8))
