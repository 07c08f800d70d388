# Fits and scores R's loess. Takes the job as JSON, and prints what `coppice train --json` would.
job <- jsonlite::fromJSON(commandArgs(TRUE)[1])
train <- read.csv(job$train)
test <- read.csv(job$test)
settings <- job$settings
# Coppice works out no standard errors, so R is spared them.
control <- loess.control(
  surface = if (settings$surface == "direct") "direct" else "interpolate",
  statistics = "none", iterations = settings$robustness + 1
)
family <- if (settings$robustness > 0) "symmetric" else "gaussian"
fit <- system.time(model <- loess(reformulate(".", job$target), train, span = settings$span, family = family, control = control))
scoring <- system.time(predicted <- predict(model, test))
# The interpolated surface has no value outside the learning rows' range.
figures <- list(rmse = sqrt(mean((predicted - test[[job$target]])^2, na.rm = TRUE)))
timings <- list(fit = fit[["elapsed"]], predict = scoring[["elapsed"]])
cat(jsonlite::toJSON(list(test = figures, timings = timings), auto_unbox = TRUE, digits = 8))
