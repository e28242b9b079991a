"""What a fit stores, all by name, and that as the filter's arrays for any chain."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from importlib.resources import files
from typing import Any

import orjson

from truetalent.models.filter.chain import Chain, chain_of, links_behind
from truetalent.models.filter.constants import Constants, with_links_needed
from truetalent.models.filter.labels import Labelled, as_array, merged
from truetalent.models.filter.league import League
from truetalent.models.filter.usage import Roles
from truetalent.models.population import growth
from truetalent.models.population.outsiders import Shares
from truetalent.sides.side import Side
from truetalent.stats.arrays import Floats

# The share of talent that is kept from a season to the next, in a link whose constants are not derived yet.
_ROUGHLY_KEPT = 0.9


@cache
def shipped(side: Side) -> Labelled:
    return completed(orjson.loads(files(__package__).joinpath(f"{side.name}.json").read_bytes()), side)


def completed(constants: Labelled, side: Side) -> Labelled:
    """With each link's own rough figures where the constants have none."""
    rough = {
        "spread": {link.name: {link.name: link.spread**2} for link in side.talents},
        "kept": dict.fromkeys(side.links, _ROUGHLY_KEPT),
        "era": {link.name: 0.1 * link.spread for link in side.talents},
    }
    return merged(rough, constants)


def constants_for(measured: Labelled, chain: Chain, *, may_grow: bool = False) -> Constants:
    """`may_grow` leaves room for the slopes that a league of its own learns."""
    if measured is shipped(chain.side):
        return _shipped_constants(chain, may_grow)
    return _read(measured, chain, may_grow)


@lru_cache(maxsize=32)
def _shipped_constants(chain: Chain, may_grow: bool) -> Constants:
    return _read(shipped(chain.side), chain, may_grow)


def _read(measured: Labelled, chain: Chain, may_grow: bool) -> Constants:
    return Constants.read(measured, chain, *((growth.TERMS, [growth.GROWTH]) if may_grow else ()))


@dataclass(frozen=True)
class StoredFit:
    """A group's `constants`. docs/hierarchical.md describes them."""

    side: Side
    form: Labelled

    @cached_property
    def roles(self) -> Roles:
        return Roles(**self.form["roles"])

    @cached_property
    def shares(self) -> Shares:
        return Shares(**self.form["outsiders"]["shares"])

    @cached_property
    def links(self) -> frozenset[str]:
        """Those that it has constants for. A link that came after it is not read."""
        return frozenset(self.form["measured"]["spread"])

    def chain_with(self, links: set[str], stats: Iterable[str]) -> Chain:
        """With these, those that the fit has seen, and those of these stats that its league records."""
        asked = links_behind(self.side, stats).difference(self.form["league"]["fixed_rates"])
        needed = with_links_needed(links.union(asked, self.form["seen"]), self.form["measured"])
        return chain_of(self.side, needed & self.links)

    def league(self, chain: Chain) -> League:
        return League.read(self.form["league"], chain, constants_for(self.form["measured"], chain))

    def pooled_level(self, chain: Chain) -> Floats:
        """The insiders' level over the pooled seasons, by which an outsider's line is known."""
        return as_array(self.form["outsiders"]["level"], [chain.links])

    def __getitem__(self, name: str) -> Any:
        return self.form[name]
