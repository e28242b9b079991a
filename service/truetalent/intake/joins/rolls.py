"""A file's lines as a list of men, for the matcher."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from truetalent.identity.roll import Roll, no_words
from truetalent.intake.groups import Groups
from truetalent.intake.rows import Rows
from truetalent.sides.players import not_given
from truetalent.stats.arrays import Ints

# Above any season's trials, so that his latest season counts first.
_A_SEASON = 1e6


@dataclass(frozen=True)
class Men:
    lines: Rows
    roll: Roll
    # Each line's man, as his position in the roll.
    of_line: Ints
    # What each goes by in his file: an id, or a row number.
    ids: list[str | int]

    @classmethod
    def of(cls, lines: Rows) -> Self:
        # In the order of the file.
        men = Groups(lines.by("man").first)
        return cls(lines, _roll(lines, men), men.of, lines.text("man").take(men.heads).tolist())

    def shown(self, at: int) -> dict[str, str | None]:
        return {"id": str(self.ids[at]), "name": self.roll.names[at]}


def _roll(lines: Rows, men: Groups) -> Roll:
    heads, seasons = men.heads, lines["season"]
    trials = np.fmax(lines.trials, lines["projected_trials"])
    busiest = men.largest(seasons * _A_SEASON + np.nan_to_num(trials))[heads]
    last_season = men.max(seasons)
    born = seasons - lines["age"]
    site_ids = {system: men.any_of(ids).take(heads).array(None) for system, ids in lines.site_ids.items()}
    own_ids = men.any_of(lines.text("id")).take(heads).array(None)
    for ids in site_ids.values():
        own_ids[own_ids == ids] = None
    return Roll(
        names=men.any_of(lines.text("name")).take(heads).array(None),
        site_ids=site_ids,
        own_ids=own_ids,
        made_ids=no_words(len(heads)),
        teams=men.in_order(lines.text("team"), seasons == last_season, lines.row_numbers)
        .take(heads)
        .array(None),
        positions=lines.text("position").take(busiest).array(None),
        outsider=lines["outsider"][busiest],
        age=last_season[heads] - np.where(np.isnan(born[busiest]), men.max(born)[heads], born[busiest]),
        first_season=men.min(seasons)[heads],
        last_season=last_season[heads],
        trials=men.max(lines.by("man", "season").sum(np.nan_to_num(trials)))[heads],
        hits=not_given(len(heads)),
    )
