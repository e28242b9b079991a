"""The default model's numbers as format 2 stored them, by position, given their names."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from truetalent.models.filter.labels import as_labelled
from truetalent.models.method import Group

_LINKS = (
    *("hits", "strikeouts", "home_runs", "walks"),
    *("doubles", "triples", "hit_by_pitch", "intentional_walks"),
)
_TERMS = (
    *("intercept", "summer", "role", "bench", "everyday"),
    *("unknown", "unknown summer", "unknown role", "unknown bench", "unknown everyday"),
    *("last role", "last bench", "earlier role", "last role alone"),
    *("rookie", "rookie role", "no age", "no age role"),
    *("age", "age squared", "unproven age", "age role", "unknown age", "unknown age squared"),
    *("farm", "prospect", "prospect age", "last triple-A role"),
)
_OFFSETS = ("ageing", "ageing squared", "ageing cubed", "age in minors")
_LEVELS, _EXPECTED = ("MLB", "AAA", "AA"), ("xba", "xwoba")


def labelled_group(group: Group) -> Group:
    old = group["constants"]
    fewest, most = old["at_bats_range"]
    insiders, outsiders = old["has_fitted"]
    shares = {name: old["pitchers"][name] for name in ("flagged", "unflagged")}
    form = {
        "seen": list(_LINKS),
        "league": _league(old),
        "roles": old["roles"],
        # Where anyone was marked a pitcher, the rest were hitters.
        "outsiders": {"shares": shares, "level": _by(old["pitchers"]["level"]), "flags_are_complete": True},
        "projection_feature": old["projection_feature"],
        "measured": _measured(old["constants"]),
        "fitted": {
            "fewest_trials": fewest,
            "most_trials": most,
            "insiders": insiders,
            "outsiders": outsiders,
        },
    }
    return {**group, "constants": form}


def _by(values: Any, *columns: Sequence[str]) -> Any:
    """By link, and then by these."""
    return as_labelled(np.asarray(values), [_LINKS, *map(tuple, columns)])


def _in_minors(values: Any) -> Any:
    """The same at both of their levels."""
    return _by(np.array([values, values]).T, _LEVELS[1:])


def _league(old: dict[str, Any]) -> dict[str, Any]:
    kind, levels = old["kind"], old["levels"]
    unrecorded = {link: 0.0 for link, recorded in zip(_LINKS, old["recorded"], strict=True) if not recorded}
    seasons = [
        {
            "seasons_ago": season["ago"],
            "level": _LEVELS[season["level_of_play"]],
            "theta": _by(season["level"]),
            "surplus": dict(zip(_EXPECTED, season["contact"], strict=True)),
        }
        for season in levels["seasons"]
    ]
    return {
        **{name: kind[name] for name in ("width_error", "role_multiple", "majors")},
        **{name: old[name] for name in ("preseason_centres", "current_centres", "features")},
        "widths": _by(kind["widths"]),
        "to_come": _by(levels["to_come"]),
        "level_variance": _by(levels["variance"]),
        "outsider_shift": _by(old["pitchers"]["shift"]),
        "fixed_rates": unrecorded | {"sacrifice_flies": old["flies"]},
        "seasons": seasons,
    }


def _measured(old: dict[str, Any]) -> dict[str, Any]:
    veteran, unknown = old["current_share"]
    return {
        **{name: _by(old[name], _LINKS) for name in ("spread", "lasting", "drift")},
        **{name: _by(old[name], _TERMS) for name in ("steady", "late")},
        **{name: _by(old[name]) for name in ("kept", "lasting_in_role", "projection_floor")},
        **{name: old[name] for name in ("projection_explains", "drift_power")},
        "projected": _by(old["projected"], ("played summer", "played role", "played bench")),
        "offsets": _by(np.column_stack([old["ageing"], old["minor_age"]]), _OFFSETS),
        "outsider_gap": _by(old["pitcher_gap"], ("intercept", "outsider role")),
        "outsider_spread": _by(old["pitcher_spread"]),
        "noise": _by(np.transpose(old["noise"]), _LEVELS),
        "level_offset": _by(np.transpose(old["minor_offset"]), _LEVELS[1:]),
        "stretch": _in_minors(np.array(old["minor_slope"]) - 1.0),
        "discount": _in_minors(1.0 - np.array(old["minor_worth"])),
        "contact": _by(old["contact"], (*_EXPECTED, "xba alone", "xwoba alone")),
        "tracked_gain": _by(np.array(old["tracked_worth"]) - 1.0),
        "projection_trials": old["projection_at_bats"],
        "current_veteran": veteran,
        "current_unknown": unknown,
        "unproven": {"hits": 0.5, "strikeouts": 0.5},
    }
