"""Simulated leagues, for tests and benchmarks."""

import numpy as np


def league_columns(count=300, seed=0, *, later=False, history=0, features=False):
    """A simulated first half that looks like the majors', as columns."""
    random = np.random.default_rng(seed)
    pitcher = random.random(count) < 0.15
    at_bats = np.where(pitcher, random.integers(0, 45, count), random.integers(5, 330, count))
    mean = np.where(pitcher, 0.14, 0.235 + at_bats / 8000)
    talent = np.clip(mean + random.normal(0, 0.022, count), 0.02, 0.5)
    columns = {
        "id": [f"sim{number}" for number in range(count)],
        "hits": random.binomial(at_bats, talent).tolist(),
        "at_bats": at_bats.tolist(),
        "pitcher": pitcher.tolist(),
    }
    if later:
        later_at_bats = np.rint(at_bats * random.uniform(0.6, 1.3, count)).astype(int)
        columns |= {
            "later_hits": random.binomial(later_at_bats, talent).tolist(),
            "later_at_bats": later_at_bats.tolist(),
        }
    if history:
        tries = np.rint(at_bats[:, None] * random.uniform(1, 2, (count, history))).astype(int)
        hits = random.binomial(tries, talent[:, None])
        columns["history"] = [
            [
                {"seasons_ago": ago + 1, "hits": line[0][ago], "at_bats": line[1][ago]}
                for ago in range(history)
            ]
            for line in zip(hits.tolist(), tries.tolist(), strict=True)
        ]
    if features:
        columns["features"] = [
            {"projection": value} for value in (talent + random.normal(0, 0.015, count)).tolist()
        ]
    return columns


def records_of(columns):
    return [dict(zip(columns, values, strict=True)) for values in zip(*columns.values(), strict=True)]


def league(count=300, seed=0, **options):
    """The same as records."""
    return records_of(league_columns(count, seed, **options))


def long_backtest():
    """A /backtest body that would keep a worker busy for minutes."""
    columns = league_columns(40_000, later=True) | {"season": [number % 100 for number in range(40_000)]}
    return {"players": columns, "models": [{"method": "gmleb_homoscedastic"}] * 50}
