# Writes glmnet.json: Rscript test/reference/glmnet.R
suppressMessages(library(glmnet))
set.seed(1)
# Paths are followed to their ends, and converge far more closely than by default.
glmnet.control(fdev = 0, devmax = 1)
STEPS <- c(2, 10, 25, 40, 55)

# Correlated columns on unlike scales, of which four matter.
tableOf <- function(rows, columns) {
  z <- matrix(rnorm(rows * columns), rows) + 0.7 * rnorm(rows)
  signal <- z[, 1] - 0.8 * z[, 2] + 0.5 * z[, 3] + rnorm(rows)
  other <- z[, 4] + rnorm(rows)
  multinomial <- max.col(cbind(0.6, signal, other), "first") - 1
  list(
    x = round(sweep(z + 1, 2, rep_len(c(1, 10, 0.5), columns), "*"), 2),
    gaussian = round(50 + 7 * signal, 2),
    binomial = as.integer(signal > 0.3),
    multinomial = multinomial,
    weights = round(runif(rows, 0.2, 3), 1),
    foldOf = rank(multinomial, ties.method = "random") %% 5
  )
}
tables <- list(tall = tableOf(120, 6), wide = tableOf(30, 45), wider = tableOf(20, 140))

caseOf <- function(name, family, mixing, weighted) {
  table <- tables[[name]]
  y <- if (family == "gaussian") table[[family]] else factor(table[[family]])
  arguments <- list(
    table$x, y, family = family, alpha = mixing, thresh = 1e-15, maxit = 1e8,
    weights = if (weighted) table$weights else rep(1, length(y))
  )
  penalties <- suppressWarnings(do.call(glmnet, arguments))$lambda[1:max(STEPS)]
  validated <- suppressWarnings(do.call(cv.glmnet, c(arguments, list(lambda = penalties, foldid = table$foldOf + 1))))
  shown <- if (name == "tall") STEPS else STEPS[c(3, 5)]
  solutions <- lapply(shown, function(step) {
    scores <- coef(validated$glmnet.fit)
    if (!is.list(scores)) scores <- list(scores)
    list(
      step = step - 1, penalty = penalties[step],
      intercepts = I(unname(sapply(scores, function(score) score[1, step]))),
      coefficients = as.vector(sapply(scores, function(score) score[-1, step]))
    )
  })
  # Deviance is twice the log loss.
  half <- if (family == "gaussian") 1 else 0.5
  list(
    table = name, family = family, mixing = mixing, weighted = weighted, first = penalties[1], last = penalties[max(STEPS)],
    solutions = solutions, steps = STEPS - 1, losses = half * validated$cvm[STEPS], errors = half * validated$cvsd[STEPS],
    min = validated$index[1] - 1, oneError = validated$index[2] - 1
  )
}

families <- c("gaussian", "binomial", "multinomial")
grid <- function(...) expand.grid(..., family = families, stringsAsFactors = FALSE)
plan <- rbind(
  grid(name = "tall", mixing = c(0, 0.5, 1), weighted = c(FALSE, TRUE)),
  grid(name = "wide", mixing = c(0.5, 1), weighted = TRUE),
  grid(name = "wider", mixing = c(0, 0.05), weighted = FALSE)
)
cases <- lapply(seq_len(nrow(plan)), function(i) do.call(caseOf, plan[i, ]))
for (name in names(tables)) tables[[name]]$x <- t(tables[[name]]$x)
answers <- list(version = as.character(packageVersion("glmnet")), tables = tables, cases = cases)
folder <- dirname(sub("--file=", "", grep("--file=", commandArgs(), value = TRUE)))
jsonlite::write_json(answers, file.path(folder, "glmnet.json"), auto_unbox = TRUE, digits = I(9))
