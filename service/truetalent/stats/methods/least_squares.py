"""The two extremes: no shrinkage at all, and shrinkage all the way to a regression line."""

from truetalent.stats.estimator import Estimator, Solution
from truetalent.stats.priors import normal_prior
from truetalent.stats.sample import Sample


def naive(sample: Sample) -> Solution:
    """θ̂ = y. The intercept serves only as something to compare with."""
    return Solution(sample.regress(sample.v)[0], {"kind": "flat", "unit": "theta"})


def least_squares(sample: Sample, weighted: bool = False) -> Solution:
    """θ̂ = β̂'z."""
    beta, residual = sample.regress(sample.v if weighted else 1.0)
    return Solution(beta, normal_prior(0.0), log_likelihood=sample.normal_log_likelihood(residual, sample.v))


ESTIMATORS = [
    Estimator(
        "naive",
        "Each player's own line, unshrunk. It is the baseline that the scores are divided by.",
        naive,
        takes_covariates=False,
        spare_rows=0,
        unfitted="own",
    ),
    Estimator(
        "lse",
        "The least-squares line on the covariates, which ignores a player's own results. A baseline.",
        least_squares,
        weighted=False,
    ),
    Estimator(
        "wlse",
        "The least-squares line with each player weighted by his precision. A baseline.",
        lambda sample: least_squares(sample, weighted=True),
    ),
]
