"""The entries for stats that are worked out from a player's rates and his playing time."""

from dataclasses import dataclass, field
from typing import Literal

from truetalent.limits import MAX_AT_BATS
from truetalent.sides.stats import Stat, Weights

# A count takes whole values. A value is a total too, of runs or wins. An index is a rate.
Kind = Literal["count", "value", "index"]


@dataclass(frozen=True)
class Total:
    name: str
    label: str
    kind: Kind
    # The counts without which it can't be told, beside those that every line has.
    needs: tuple[str, ...] = ()
    # For a count: the sum of a line's counts that it is, and the side's rate that has it on top.
    counted: Weights = field(default_factory=dict)
    rate: str | None = None
    # The trials that the rate is reckoned for, as ERA is for 27 outs; and the parts that 1 of it comes in.
    rate_per: int = 1
    parts: int = 1
    # A rate that it rests on, which may be told from one set of counts or from another.
    rests_on: Stat | None = None
    # What it needs besides in a league of its own, whose level is not known beforehand.
    needs_elsewhere: tuple[str, ...] = ()
    # Why it can't be had outside the majors, if it can't.
    only_majors: str = ""
    higher_is_better: bool = True
    decimals: int = 0
    # What must be said wherever it is shown.
    caveat: str = ""

    @property
    def is_rate(self) -> bool:
        """Whether it is written as a percentage, as `Stat` has it."""
        return False

    @property
    def shown_by(self) -> tuple[str, ...]:
        """The counts that a line must have for it to be seen there."""
        if len(self.counted) == 1:
            return tuple(self.counted)
        return self.rests_on.needs if self.rests_on else self.needs

    @property
    def bounds(self) -> tuple[float, float]:
        """Of a threshold, or of another's prediction of it."""
        return 0 if self.kind == "count" else -MAX_AT_BATS, MAX_AT_BATS

    @property
    def adds_up(self) -> bool:
        """Whether it grows with playing time."""
        return self.kind != "index"
