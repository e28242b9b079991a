"""The constants as a function of numbers that are all unbounded, of about one size, and 0 at the start."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

import jax
import jax.numpy as jnp
import numpy as np

from truetalent.models.filter.chain import Chain
from truetalent.models.filter.constants import LEVEL, LINK, OFFSET, SIGNAL, TERM, Constants, axes_for
from truetalent.models.filter.labels import Axes, Labelled, as_array, axes_of
from truetalent.models.hierarchical.defences import PARK_HOLDS

# For a table of slopes: the terms, offsets or links that have one, and for each the links that have it.
Slopes = Mapping[str, Collection[str]]

# Those that are set by judgement, and not derived.
_BY_JUDGEMENT = {"record_trials", "projection_doubt", "wild_apart_from_projection", "unproven"}
_RECORD_TRIALS, _PROJECTION_REACH = 10.0, 8.0
# Those of `ahead.py`, `luck.py` and `platoons.py`.
_MEASURED_APART = {
    name for name in axes_of(Constants) if name.startswith(("ahead", "platoon", "against", "luck"))
}
_LEAST_VARIANCE = 0.03


@dataclass(frozen=True)
class Size:
    """Which constants a model has. Any other is zero."""

    tables: Mapping[str, Slopes]
    # By constant: the links that have it. One that is not named here, all have.
    by_link: Mapping[str, Collection[str]] = field(default_factory=dict)
    # Pairs of links that may go together, in talent and in its drift: those within any one of these groups.
    correlated: Mapping[str, Collection[Collection[str]]] = field(default_factory=dict)

    def names(self, *tables: str) -> set[str]:
        return {name for table in tables for name in self.tables.get(table, ())}


def each_with(links: Collection[str], names: str) -> Slopes:
    return dict.fromkeys(names.split(", "), links)


def joined(*tables: Slopes) -> Slopes:
    names = dict.fromkeys(name for table in tables for name in table)
    return {name: {link for table in tables for link in table.get(name, ())} for name in names}


class Parameters:
    def __init__(
        self, chain: Chain, largest: Size, outsider_gap: np.ndarray, known: Labelled | None = None
    ) -> None:
        """`outsider_gap` is where that starts, and `known` has offsets' slopes that were measured apart."""
        terms = largest.names("steady", "late", "projected", "outsider_gap")
        self.axes: Axes = axes_for(chain, terms, largest.names("offsets"))
        self._unit = np.array([chain.side.links[name].spread for name in chain.links])
        self._gap = outsider_gap
        self._known = as_array(known, [self.axes[OFFSET], chain.links]).T
        measured = {
            "park": largest.tables.get("offsets", {}).get("park", ()),
            "defence": [chain.side.defended],
        }
        self._is_measured = np.array([name in measured for name in self.axes[OFFSET]], bool)
        # A defence starts out holding as much as a park does.
        self._holds = PARK_HOLDS * np.array(
            [[link in measured.get(name, ()) for name in self.axes[OFFSET]] for link in chain.links]
        )

    def shapes(self) -> dict[str, tuple[int, ...]]:
        found = {name: self._shape_of(name) for name in axes_of(Constants)}
        # The minors' two levels share these.
        found |= dict.fromkeys(("stretch", "discount"), (len(self._unit),))
        return {name: shape for name, shape in found.items() if name not in _BY_JUDGEMENT | _MEASURED_APART}

    def masks(self, size: Size) -> dict[str, np.ndarray]:
        """1 for each number that a model of this size derives."""
        links, masks = (
            self.axes[LINK],
            {name: np.ones(shape, np.float32) for name, shape in self.shapes().items()},
        )
        for name, along in axes_of(Constants).items():
            if along in ((LINK, TERM), (LINK, OFFSET), (LINK, SIGNAL)) or name == "lasting":
                table = size.tables.get(name, {})
                masks[name] *= [
                    [link in table.get(each, ()) for each in self.axes[along[1]]] for link in links
                ]
            elif name in size.by_link:
                masks[name] = (masks[name].T * [link in size.by_link[name] for link in links]).T
        for name in "spread", "drift":
            groups = size.correlated.get(name, [links])
            together = [
                [any(a in each and b in each for each in groups) or a == b for b in links] for a in links
            ]
            masks[name] *= np.tril(together)
        masks["level_offset"][:, 0] = 0
        return masks

    def constants(self, free: Mapping[str, jax.Array]) -> Constants:
        unit, column, share = self._unit, self._unit[:, None], jax.nn.sigmoid
        in_minors = 1.0 * (np.arange(len(self.axes[LEVEL])) > 0)
        is_intercept = np.array(self.axes[TERM]) == "intercept"
        offset_units = np.array([_OFFSET_UNITS.get(name, 1.0) for name in self.axes[OFFSET]])

        def covariance(numbers: jax.Array) -> jax.Array:
            root = column * (jnp.diag(jnp.exp(numbers.diagonal())) + jnp.tril(numbers, -1))
            return root @ root.T

        kept = share(3.0 + 2 * free["kept"])
        # Whatever the numbers, what a season adds to talent is then a covariance too.
        added = jnp.sqrt(1 - kept**2)
        return Constants(
            self.axes,
            spread=covariance(free["spread"]) * added * added[:, None] / (1 - kept * kept[:, None]),
            kept=kept,
            steady=column * free["steady"],
            late=0.4 * column * free["late"],
            projected=column * free["projected"],
            widening=free["widening"],
            offsets=jnp.where(
                self._is_measured,
                self._holds + free["offsets"],
                self._known + column * offset_units * free["offsets"],
            ),
            lasting=0.3 * column / unit * free["lasting"],
            lasting_in_role=0.5 * free["lasting_in_role"],
            record_trials=_RECORD_TRIALS,
            outsider_gap=self._gap[:, None] * is_intercept + 2 * column * free["outsider_gap"],
            outsider_spread=1.0 + 0.5 * jnp.exp(2 * free["outsider_spread"]),
            noise=column * (0.2 + 0.2 * in_minors) * jnp.exp(2 * free["noise"]),
            level_offset=2 * column * free["level_offset"],
            stretch=(jnp.exp(free["stretch"]) - 1.0)[:, None] * in_minors,
            discount=share(-1.0 + 3 * free["discount"])[:, None] * in_minors,
            contact=free["contact"],
            tracked_gain=jnp.exp(2 * free["tracked_gain"]) - 1.0,
            era=0.2 * unit * jnp.exp(free["era"]),
            warming=column * np.array([0.3, 1.0, 0.3, 1.0]) * free["warming"],
            unpooling=0.5 * column * free["unpooling"],
            blend=share(2 * free["blend"]),
            projection_floor=share(-1.0 + 2 * free["projection_floor"]),
            projection_trials=300 * jnp.exp(3 * free["projection_trials"]),
            projection_explains=0.9 * share(3 * free["projection_explains"]),
            projection_doubt=1 / _PROJECTION_REACH,
            wild_apart_from_projection=1.0,
            current_veteran=share(3 * free["current_veteran"]),
            current_unknown=share(3 * free["current_unknown"]),
            drift=0.16 * covariance(free["drift"]),
            drift_power=0.4 + 0.6 * share(3 * free["drift_power"]),
            drift_in_relief=3 * free["drift_in_relief"],
            unproven=np.zeros(len(unit)),
            **{name: np.zeros(self._shape_of(name)) for name in _MEASURED_APART},
        )

    def with_spread(self, spread: np.ndarray) -> dict[str, np.ndarray]:
        """The numbers that give about this covariance of talent, and round ones for the rest."""
        # Each pair of links was measured on its own players, so together they may not be a covariance.
        sizes, directions = np.linalg.eigh(spread / self._unit / self._unit[:, None])
        root = np.linalg.cholesky(directions * np.maximum(sizes, _LEAST_VARIANCE) @ directions.T)
        numbers = np.tril(root, -1) + np.diag(np.log(root.diagonal()))
        return {name: np.zeros(shape) for name, shape in self.shapes().items()} | {"spread": numbers}

    def _shape_of(self, name: str) -> tuple[int, ...]:
        return tuple(len(self.axes[each]) for each in axes_of(Constants)[name])

    def start(self) -> Constants:
        return as_numpy(self.constants({name: jnp.zeros(shape) for name, shape in self.shapes().items()}))


_OFFSET_UNITS = {"ageing squared": 0.4, "ageing cubed": 0.1}


def as_numpy(constants: Constants) -> Constants:
    """To as many digits as single precision has."""
    numbers = {name: np.round(np.asarray(getattr(constants, name), float), 7) for name in axes_of(Constants)}
    return Constants(constants.axes, **numbers)


def narrowed(constants: Constants, chain: Chain) -> Constants:
    """For a chain with some of their links."""
    rows = np.array([constants.axes[LINK].index(name) for name in chain.links])
    numbers = {}
    for name, along in axes_of(Constants).items():
        numbers[name] = getattr(constants, name)
        for axis in (axis for axis, each in enumerate(along) if each == LINK):
            numbers[name] = numbers[name].take(rows, axis)
    return Constants({**constants.axes, LINK: chain.links}, **numbers)
