"""The regressions of playing time, for either side."""

import numpy as np
from scipy.optimize import brentq
from scipy.special import ndtri

from benchmarks.rig.worth import Cut
from truetalent.models.worth.playing_time import Bands

_RIDGE = 0.05


def slopes_of(bands: Bands, samples, ridge: float = _RIDGE) -> dict:
    """By maximum likelihood. It is concave, and Newton's steps are halved until they gain."""
    names, shapes = list(samples[0][0]), np.array(list(bands.shapes.values()))
    share = np.concatenate([each for _, each, _ in samples])
    known = ~np.isnan(share)
    terms = np.hstack([[each[name] for name in names] for each, _, _ in samples])[:, known]
    start = 0.0 if samples[0][2] is None else np.hstack([odds for _, _, odds in samples])[:, known]
    band, everyone = bands.holding(share[known]), np.arange(known.sum())

    def fit_of(slopes):
        chances = bands.chances(start + shapes.T @ slopes @ terms)
        return chances, np.log(chances[band, everyone] + 1e-300).sum() - 0.5 * ridge * (slopes**2).sum()

    slopes = np.zeros((len(shapes), len(names)))
    (chances, best), gain = fit_of(slopes), np.inf
    while gain > 0.5:
        gradient = (shapes[:, band] - shapes @ chances) @ terms.T - ridge * slopes
        curvature = _information(shapes, chances, terms) + ridge * np.eye(slopes.size)
        step = np.linalg.solve(curvature, gradient.ravel()).reshape(slopes.shape)
        while (tried := fit_of(slopes + step))[1] < best:
            step /= 2
        slopes, gain, (chances, best) = slopes + step, tried[1] - best, tried
    return {
        name: dict(zip(bands.shapes, each, strict=True))
        for name, each in zip(names, slopes.T.tolist(), strict=True)
    }


def _information(shapes: np.ndarray, chances: np.ndarray, terms: np.ndarray) -> np.ndarray:
    means, blocks = shapes @ chances, {}
    for one, other in zip(*np.triu_indices(len(shapes)), strict=True):
        covariance = shapes[one] * shapes[other] @ chances - means[one] * means[other]
        blocks[one, other] = blocks[other, one] = terms * covariance @ terms.T
    return np.block([[blocks[one, other] for other in range(len(shapes))] for one in range(len(shapes))])


def career(cuts: list[Cut], slopes: dict) -> dict:
    """How far one hidden fortune moves a man's playing time, this season and in those ahead."""
    random, bands = np.random.default_rng(0), cuts[0].job().bands
    pairs = {"rest": [], "ahead": []}
    for cut in cuts:
        job, insiders = cut.job(), ~cut.players.is_outsider
        found = [(bands.log_odds(slopes["rest"], job.terms_of_the_rest()), cut.later_share)]
        for ahead in 1, 2, 3:
            if (share := cut.share_in(cut.year + ahead)) is not None:
                found.append((bands.log_odds(slopes["ahead"], job.terms_ahead(ahead)), share))
        found = [(bands.chances(odds)[:, insiders], share[insiders]) for odds, share in found]
        for one, other in zip(*np.triu_indices(len(found), 1), strict=True):
            pairs["ahead" if one else "rest"].append((found[one], found[other]))
    ahead = _correlation(bands, pairs["ahead"], random) ** 0.5
    return {"rest": _correlation(bands, pairs["rest"], random) / ahead, "ahead": ahead}


def _correlation(bands: Bands, pairs, random) -> float:
    """That of two normal numbers behind the bands, which gives the covariance that their shares had."""
    sides = [[np.hstack([pair[side][part] for pair in pairs]) for part in (0, 1)] for side in (0, 1)]
    expected = [bands.shares @ chances for chances, _ in sides]
    cuts = [ndtri(np.clip(chances.cumsum(axis=0)[:-1], 0, 1)) for chances, _ in sides]
    shared, own = random.standard_normal((2, len(expected[0])))

    def covariance(one, other) -> float:
        return float((one - expected[0]) @ (other - expected[1]))

    def excess(correlation: float) -> float:
        drawn = shared, correlation * shared + (1 - correlation**2) ** 0.5 * own
        shares = (bands.shares[(each > ends).sum(axis=0)] for each, ends in zip(drawn, cuts, strict=True))
        return covariance(*shares) - covariance(sides[0][1], sides[1][1])

    return brentq(excess, 0.0, 0.99, xtol=1e-3)
