# Rscript mixsqp.R FILE: prints mixsqp's CPU time and its log-likelihood.
# FILE has a row for each distinct line: y, its sd and how many players have it.
library(mixsqp)
arguments <- commandArgs(trailingOnly = TRUE)
lines <- read.csv(arguments[1])

fit <- function() {
  grid <- seq(min(lines$y), max(lines$y), length.out = 300)
  likelihood <- dnorm(outer(lines$y, grid, "-") / lines$sd) / lines$sd
  found <- mixsqp(likelihood, lines$count, control = list(tol.svd = 0, verbose = FALSE))
  list(likelihood = likelihood, weights = found$x)
}

used <- system.time(found <- fit())
seconds <- used[["user.self"]] + used[["sys.self"]]
cat(sprintf("%.6f %.6f\n", seconds, sum(lines$count * log(found$likelihood %*% found$weights))))
