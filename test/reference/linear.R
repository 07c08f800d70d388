# Writes linear.json: R's lm and glm, and MASS::lda, on a synthetic table. Run it from this folder, and then linear.py.
library(MASS)
set.seed(1)
rows <- 260
learning <- 1:240
table <- data.frame(
  a = round(rnorm(rows, 50, 10), 2),
  b = round(rexp(rows) / 1000, 6),
  u = round(runif(rows, -3, 3), 3),
  # The commonest level comes first, so that it is the reference in both programs.
  g = factor(sample(c("p", "q", "r"), rows, TRUE, c(0.5, 0.3, 0.2))),
  w = round(runif(rows, 0.5, 3), 2)
)
table$sum <- table$a + 2 * table$u
signal <- with(table, (a - 50) / 10 + 500 * b + sin(u) + (g == "q") * u / 2 - (g == "r"))
table$y <- round(100 + 10 * signal + rnorm(rows, 0, 5), 2)
table$two <- factor(ifelse(signal + rlogis(rows) > 0.3, "yes", "no"))
table$three <- factor(max.col(cbind(0, signal, table$u / 2) - log(matrix(rexp(3 * rows), rows))), labels = c("k", "l", "m"))
train <- table[learning, ]
test <- table[-learning, ]
train$unit <- train$w / mean(train$w)
tight <- glm.control(epsilon = 1e-14, maxit = 100)
plain <- c("a", "b", "u", "g")

# Names terms as Coppice does.
rename <- function(names) {
  names <- sub("(Intercept)", "Intercept", names, fixed = TRUE)
  names <- sub("I\\((.)\\^2\\)", "\\1²", sub("I\\((.)\\^3\\)", "\\1³", names))
  names <- sub("poly\\((.), \\d+\\)(\\d+)", "\\1: orthogonal degree \\2", sub("^(\\w+):(\\w+)$", "\\1 × \\2", names))
  sub("\\bg([qr])\\b", "g = \\1", names)
}

describe <- function(name, fit, settings = NULL, predictors = plain, weighted = FALSE) {
  logistic <- inherits(fit, "glm")
  # Its standard errors are from the start of its last step, so that step is taken again from the answer.
  if (logistic) fit <- suppressWarnings(update(fit, start = coef(fit)))
  figures <- summary(fit)$coefficients
  ends <- (if (logistic) confint.default(fit) else confint(fit))[rownames(figures), ]
  list(
    name = name, target = all.vars(formula(fit))[1], predictors = predictors, settings = settings, weighted = weighted,
    terms = data.frame(
      name = rename(rownames(figures)), estimate = figures[, 1], standardError = figures[, 2], statistic = figures[, 3],
      pValue = figures[, 4], low = ends[, 1], high = ends[, 2], row.names = NULL
    ),
    facts = if (logistic) {
      list(Deviance = deviance(fit))
    } else {
      list(`Residual standard error` = sigma(fit), `Adjusted R²` = summary(fit)$adj.r.squared)
    },
    predictions = unname(suppressWarnings(predict(fit, test, type = "response")))
  )
}

regressions <- list(
  describe("lm", lm(y ~ a + b + u + g, train)),
  describe("lm with weights", lm(y ~ a + b + u + g, train, weights = unit), weighted = TRUE),
  describe("lm with a collinear column", lm(y ~ a + u + sum + g, train), predictors = c("a", "u", "sum", "g")),
  describe(
    "lm with powers and chosen pairs", lm(y ~ a + b + u + g + I(a^2) + I(u^2) + I(u^3) + u:g + a:b, train),
    list(powers = "a:2, u:3", interactions = "u*g, a*b")
  ),
  describe("lm with all pairs", lm(y ~ (a + b + u + g)^2, train), list(interactions = "all")),
  describe("glm", glm(two ~ a + b + u + g, binomial, train, control = tight)),
  describe(
    "glm with weights", suppressWarnings(glm(two ~ a + b + u + g, binomial, train, weights = unit, control = tight)),
    weighted = TRUE
  ),
  describe(
    "glm with a square and a pair", glm(two ~ a + b + u + g + I(u^2) + u:g, binomial, train, control = tight),
    list(powers = "u:2", interactions = "u*g")
  )
)
polynomial <- describe("poly", lm(y ~ poly(u, 25), train), list(degree = 25), I("u"))
# poly starts from plain powers and loses digits at this degree; Chebyshev polynomials give the same fit and do not.
chebyshev <- function(u) cos(outer(acos(u / 3), 1:25))
polynomial$exact <- unname(predict(lm(y ~ chebyshev(u), train), test))

# A multinomial model is a Poisson one with a parameter for each row, which gives its standard errors.
design <- model.matrix(~ a + b + u + g, train)
hits <- c(outer(train$three, levels(train$three), "=="))
long <- cbind(kronecker(diag(3)[, -1], design), kronecker(rep(1, 3), diag(nrow(train))))
poisson <- summary(glm(as.numeric(hits) ~ long - 1, poisson, control = tight))$coefficients[1:(2 * ncol(design)), ]

discriminate <- function(name, target, settings = NULL, ...) {
  fit <- lda(reformulate(plain, target), train, ...)
  list(
    name = name, target = target, predictors = plain, settings = settings, predictions = c(t(predict(fit, test)$posterior)),
    shares = I(fit$svd^2 / sum(fit$svd^2)), scores = unname(t(predict(fit, train[1:10, ])$x))
  )
}

jsonlite::write_json(
  list(
    versions = paste(R.version.string, "and MASS", packageVersion("MASS")), learning = length(learning), table = as.list(table),
    regressions = regressions, polynomial = polynomial,
    multinomial = list(estimates = unname(poisson[, 1]), standardErrors = unname(poisson[, 2])),
    discriminants = list(
      discriminate("two classes", "two"),
      discriminate("three classes", "three"),
      discriminate("equal priors", "three", list(classWeights = "balanced"), prior = rep(1 / 3, 3))
    )
  ),
  "linear.json",
  digits = NA, auto_unbox = TRUE, null = "null"
)
