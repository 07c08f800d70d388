# Writes svm.json: Rscript test/reference/svm.R, from the project's folder.
set.seed(1)
rows <- 150
x <- matrix(round(rnorm(4 * (rows + 30)), 2), ncol = 4) %*% diag(c(1, 10, 0.1, 1)) + 3
z <- scale(x)
number <- round(50 + 10 * (z[, 1] + sin(2 * z[, 2]) + z[, 3] * z[, 4] + 0.5 * rnorm(nrow(x))), 1)
codes <- function(cuts) findInterval(number, quantile(number, cuts))
targets <- list(number = number, two = codes(0.7), four = codes(c(0.2, 0.5, 0.8)))
learning <- seq_len(rows)

fit <- function(target, kernel, cost, scale, gamma = 1, epsilon = 0.1, weights = NULL) {
  # Standardised here, by weight, since e1071 would use the plain sample deviation.
  by_row <- if (is.null(weights)) rep(1, rows) else weights[targets[[target]][learning] + 1]
  spread <- cov.wt(x[learning, ], by_row, method = "ML")
  inputs <- if (scale) scale(x, spread$center, sqrt(diag(spread$cov))) else x
  y <- targets[[target]][learning]
  y <- if (target == "number") as.vector(scale(y)) else factor(y)
  model <- e1071::svm(inputs[learning, ], y, scale = FALSE, kernel = kernel, cost = cost, gamma = gamma,
                      epsilon = epsilon, tolerance = 1e-8, class.weights = weights)
  predicted <- predict(model, inputs[-learning, ], decision.values = TRUE)
  settings <- list(kernel = kernel, cost = cost, gamma = gamma, epsilon = epsilon, scale = tolower(scale))
  if (!is.null(weights)) settings$classWeights <- paste0(names(weights), ":", weights, collapse = ",")
  answer <- list(target = target, settings = settings, supportVectors = model$tot.nSV)
  if (target == "number") {
    answer$decisions <- list(unname(predicted))
    answer$predicted <- unname(predicted) * sd(number[learning]) + mean(number[learning])
  } else {
    # libsvm pairs the classes in the order in which it meets them, and is positive for the first.
    values <- attr(predicted, "decision.values")
    answer$decisions <- combn(levels(y), 2, simplify = FALSE, function(pair) {
      name <- paste(pair, collapse = "/")
      unname(if (name %in% colnames(values)) -values[, name] else values[, paste(rev(pair), collapse = "/")])
    })
    answer$predicted <- as.integer(as.character(predicted))
  }
  if (target != "four") {
    beta <- as.vector(model$coefs)
    gram <- if (kernel == "linear") tcrossprod(model$SV) else exp(-gamma * as.matrix(dist(model$SV))^2)
    gain <- if (target == "number") sum(y[model$index] * beta) - epsilon * sum(abs(beta)) else sum(abs(beta))
    answer$objective <- sum(beta * gram %*% beta) / 2 - gain
  }
  answer
}

# Coppice scales weights to a mean of 1, so these have that mean.
balanced <- rows / (2 * c(table(targets$two[learning])))
fits <- c(
  lapply(names(targets), fit, "radial", cost = 3, scale = TRUE, gamma = 0.25),
  lapply(names(targets), fit, "linear", cost = 0.5, scale = TRUE),
  list(
    fit("two", "radial", cost = 2, scale = TRUE, gamma = 0.5, weights = balanced),
    fit("two", "linear", cost = 1, scale = TRUE, weights = balanced),
    fit("number", "radial", cost = 10, scale = FALSE, gamma = 0.2, epsilon = 0.3),
    fit("number", "linear", cost = 0.05, scale = FALSE, epsilon = 0)
  )
)
origin <- paste("e1071", packageVersion("e1071"))
jsonlite::write_json(list(origin = origin, rows = rows, columns = t(x), targets = targets, fits = fits),
                     "test/reference/svm.json", auto_unbox = TRUE, digits = 8)
