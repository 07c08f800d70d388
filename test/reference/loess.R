# Writes loess.json: Rscript test/reference/loess.R > test/reference/loess.json
set.seed(1)
rows <- 120
draw <- function(n) data.frame(
  a = round(runif(n, 0, 10), 2), b = round(rnorm(n, 500, 80)), c = round(rexp(n), 3), d = round(runif(n) / 100, 5)
)
table <- draw(rows)
table$y <- round(with(table, sin(a) + (b / 200)^2 + a * c / 5 + 100 * d) + rt(rows, 2) / 3, 3)
table$w <- round(runif(rows, 0.5, 3), 1)
# Midway between learning rows, so within their range, where nothing is held level.
fresh <- (table[1:20, 1:4] + table[21:40, 1:4]) / 2

grid <- rbind(
  expand.grid(predictors = 1:4, degree = 1:2, span = c(0.6, 2.5), robustness = 0, weighted = FALSE),
  expand.grid(predictors = 1, degree = 1:2, span = c(0.1, 0.29, 1), robustness = 0, weighted = FALSE),
  expand.grid(predictors = 1:4, degree = 2, span = 0.75, robustness = 0, weighted = TRUE),
  expand.grid(predictors = 1:2, degree = 1:2, span = 0.75, robustness = c(1, 3), weighted = c(FALSE, TRUE))
)
cases <- lapply(split(grid, seq_len(nrow(grid))), function(case) {
  fit <- loess(
    reformulate(names(table)[seq_len(case$predictors)], "y"), table,
    weights = if (case$weighted) w, span = case$span, degree = case$degree,
    family = if (case$robustness > 0) "symmetric" else "gaussian",
    control = loess.control(surface = "direct", iterations = case$robustness + 1)
  )
  c(as.list(case), list(fitted = unname(fitted(fit)), fresh = unname(predict(fit, fresh))))
})
cat(jsonlite::toJSON(
  list(source = R.version.string, table = as.list(table), fresh = as.list(fresh), cases = unname(cases)),
  auto_unbox = TRUE, digits = 11
))
