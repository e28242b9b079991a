"""A stat for each trial of playing time: what is expected, how sure that is, and why."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np

from truetalent.models.method import Belief
from truetalent.sides.transform import bounded, to_average
from truetalent.stats.arrays import Floats

Numbers = Floats | float


@dataclass(frozen=True)
class Rate:
    mean: Numbers
    # Before this season's line.
    prior: Numbers
    # Variances: of his talent, of its drift over the span asked, and of one trial's luck.
    talent: Numbers = 0.0
    drift: Numbers = 0.0
    luck: Numbers = 0.0
    # As in `Belief`.
    kept: Numbers = 1.0
    # Its slope in `PlayingTime.above_usual`: whoever does well is played more.
    follows_time: Numbers = 0.0
    steps: Mapping[str, Numbers] = field(default_factory=dict)

    @classmethod
    def known(cls, value: Numbers, step: str = "league") -> Self:
        return cls(value, value, steps={step: value})

    @classmethod
    def believed(cls, belief: Belief, ceiling: float, *, against_league: bool = False) -> Self:
        """`against_league` takes the league's value away, and with it the doubt about that."""
        share, slope = to_average(belief.theta), ceiling * np.sin(2.0 * bounded(belief.theta))
        shared = belief.shared_sd if against_league else 0.0
        rate = cls(
            mean=ceiling * share,
            prior=ceiling * to_average(belief.prior_theta),
            talent=slope**2 * np.maximum(belief.sd**2 - shared**2, 0.0),
            drift=(slope * belief.drift_sd) ** 2,
            luck=ceiling**2 * share * (1.0 - share) * belief.luck,
            kept=belief.kept,
            steps=belief.steps,
        )
        return rate.plus(cls.known(-belief.league)) if against_league else rate

    def of_player(self, at: int) -> "Rate":
        """Without its steps."""
        numbers = {name: each for name, each in vars(self).items() if name != "steps"}
        his: dict[str, Any] = {
            name: float(each[at] if np.ndim(each) else each) for name, each in numbers.items()
        }
        return Rate(**his)

    def times(self, factor: Numbers) -> Self:
        """In another unit."""
        return self.repeated(factor, luck=self.luck * factor**2)

    def repeated(self, trials: Numbers, luck: Numbers | None = None) -> Self:
        """Added up over so many trials, each with luck of its own."""
        return replace(
            self,
            mean=self.mean * trials,
            prior=self.prior * trials,
            talent=self.talent * trials**2,
            drift=self.drift * trials**2,
            luck=self.luck * trials if luck is None else luck,
            follows_time=self.follows_time * trials,
            steps={name: change * trials for name, change in self.steps.items()},
        )

    def plus(self, *others: "Rate") -> Self:
        """With others that are independent of it."""
        parts: tuple[Rate, ...] = (self, *others)
        names = dict.fromkeys(name for part in parts for name in part.steps)
        added = ("mean", "prior", "talent", "drift", "luck")
        return replace(
            self,
            **{name: sum(getattr(part, name) for part in parts) for name in added},
            steps={name: sum(part.steps.get(name, 0.0) for part in parts) for name in names},
        )

    def at_least(self, least: float) -> Self:
        """What that adds is put down to the league, toward which it moves him."""
        raised = self.plus(Rate.known(np.maximum(least - self.mean, 0.0)))
        return replace(raised, prior=np.maximum(self.prior, least))
