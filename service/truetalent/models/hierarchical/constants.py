"""What the model brings to a league, measured on major-league seasons by `python -m benchmarks.constants`.

A fit stores them, and predicts from its own copy. An axis of 8 runs over `chain.LINKS`, and sds, slopes and
offsets are in units of θ.
"""

from functools import cache
from importlib.resources import files
from typing import Annotated, Any

import numpy as np
from pydantic import BaseModel, ConfigDict, PlainSerializer, PlainValidator

from truetalent.stats.arrays import Floats


def _array(value: Any) -> Floats:
    return np.asarray(value, np.float64)


Array = Annotated[Floats, PlainValidator(_array), PlainSerializer(np.ndarray.tolist)]


class Stored(BaseModel):
    """Numbers that go to JSON and back."""

    model_config = ConfigDict(frozen=True, defer_build=True, allow_inf_nan=False)


class Constants(Stored):
    # The covariance of hitters' talent about its mean, and the share of it kept from a season to the next.
    spread: Array
    kept: Array
    # The sd of what belongs to one season alone, in the majors, AAA and AA: shape (3, 8).
    noise: Array
    # Slopes in `terms.TERMS`: in every season, in this one only, and once a projection has been believed.
    steady: Array
    late: Array
    projected: Array
    # What is added for each unit that his earlier seasons showed, and more with his role now.
    lasting: Array
    lasting_in_role: Array
    # His own change with age, in `terms.age_powers`.
    ageing: Array
    # A pitcher's gap to the hitters, with its slope in his role; and how much more pitchers differ.
    pitcher_gap: Array
    pitcher_spread: Array
    # What AAA and AA add to θ, and the share of a major-league trial that one of theirs is worth.
    minor_offset: Array
    minor_worth: Array
    # What multiplies his talent there, and what his age adds.
    minor_slope: Array
    minor_age: Array
    # Successes added for each of `measuring.contact_signals`, and what a trial so corrected is worth.
    contact: Array
    tracked_worth: Array
    # The majors' level over fifteen seasons, and the sd of its change from one season to the next.
    usual: Array
    era: Array
    # The level to come, less that of the games so far: always, and in April. Then April's share of last year.
    lift: Array
    cold: Array
    blend: Array
    # Where no history shows who April's poor hitters are: what the league gains as they lose their jobs.
    sifting: Array
    # The share of the way to a preseason projection that even a veteran moves; the earlier at-bats at which
    # half of the rest is left; and the share of talent's variance that a projection explains.
    projection_floor: Array
    projection_at_bats: Array
    projection_explains: Array
    # The share of the way to a current projection, for a veteran and for an unknown.
    current_share: Array
    # The covariance of the change in talent over 250 at-bats to come, and its power in the at-bats.
    drift: Array
    drift_power: Array


@cache
def shipped() -> Constants:
    return Constants.model_validate_json(files(__package__).joinpath("constants.json").read_bytes())
