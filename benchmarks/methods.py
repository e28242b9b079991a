"""Every method's fit and predictions, through the library."""

import truetalent
from benchmarks.rig.leagues import league_columns
from benchmarks.tables import SIZES, duration
from benchmarks.timing import usual_seconds
from truetalent.models.registry import METHODS

SEED = 21


def rows():
    """Plain lines, then with history and a continuous feature."""
    models = [{"method": name} for name in METHODS]
    models += [
        {"method": name, "solver": "exact"} for name, method in METHODS.items() if "solver" in method.options
    ]
    plain = [league_columns(size, SEED) for size in SIZES]
    rich = [league_columns(size, SEED, history=3, features=True) for size in SIZES]
    for model in models:
        takes = "covariates" in METHODS[model["method"]].options
        with_feature = model | ({"covariates": ["pitcher", "at_bats", "projection"]} if takes else {})
        yield (
            ", ".join(f"`{each}`" for each in model.values()),
            " / ".join(_timed(model, columns) for columns in plain),
            " / ".join(_timed(with_feature, columns) for columns in rich),
        )


def _timed(model, columns):
    try:
        return duration(usual_seconds(lambda: truetalent.fit(columns, **model).predict()))
    except truetalent.InvalidInputError:
        return "refused"
