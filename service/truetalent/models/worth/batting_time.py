"""What tells of a batter's plate appearances to come."""

import numpy as np

from truetalent.models.worth.job import Job, Terms
from truetalent.models.worth.playing_time import Bands
from truetalent.models.worth.schedule import GAMES, Club, Played, regulars_among, second_largest
from truetalent.sides.batting_totals import plate_appearances
from truetalent.sides.players import Players
from truetalent.sides.roster import positions_named
from truetalent.stats.arrays import Floats

# The busiest regulars' plate appearances a game: on opening day, how much less at the season's end, and how
# much less for each share of the regulars who are busier.
_OF_BUSIEST, _BY_THE_END, _BY_RANK = 4.62, 0.2, 1.45
_UP_THE_MIDDLE = ("SS", "2B", "CF")


def main_positions(players: Players) -> list[str]:
    """The first that each one's `position` names, pinch-hitting aside; empty if there is none."""
    main = {
        text: next((each for each in positions_named(text or "") if each not in ("PH", "PR")), "")
        for text in set(players.position)
    }
    return [main[text] for text in players.position]


class BattingJob(Job):
    # Narrower at the bottom, where most of the bench is.
    bands = Bands((0.02, 0.05, 0.1, 0.16, 0.24, 0.32, 0.4, 0.48, 0.56, 0.63, 0.7, 0.76, 0.82, 0.88, 0.94))
    club = Club(time_in_a_game=37.7, regulars=10)
    most_in_a_game = 4.8
    unit_of_quality = 0.03
    recent_field, projected_field = "recent_plate_appearances", "projected_plate_appearances"
    fading, pressing = ("starting", "games known"), ("starting",)
    time_in = staticmethod(plate_appearances)

    @classmethod
    def played(cls, players: Players, is_majors: bool) -> Played:
        trials = plate_appearances(players)
        return Played(trials, players.team, _games_by_busiest(trials), second_largest(players["games"]))

    @property
    def recent(self) -> Floats:
        return self.now[self.recent_field]

    def own_terms(self, shared: Terms) -> Terms:
        games = self.now["games"]
        has_games = ~np.isnan(games) * (self.time > 0) * self.settled
        starting = np.nan_to_num(self.pace_of(self.time, games)) * has_games
        positions = np.array(main_positions(self.players), object)
        catcher = (positions == "C").astype(np.float64)
        return {
            "games known": has_games,
            "starting": starting,
            "starting squared": starting**2 / max(self.settled, 1e-9),
            "starting by pace": starting * self.pace,
            "position known": (positions != "").astype(np.float64),
            "catcher": catcher,
            "catcher by pace": catcher * shared["pace"],
            "up the middle": np.isin(positions, _UP_THE_MIDDLE).astype(np.float64),
        }


def _games_by_busiest(trials: Floats) -> float:
    if not len(regulars := regulars_among(trials)):
        return 0.0
    rank = min(max(len(regulars) // 20, 1), len(regulars) - 1)
    early = _OF_BUSIEST - _BY_RANK * (rank + 1) / (len(regulars) + 1)
    progress = min(regulars[rank] / early / GAMES, 1.0)
    return float(regulars[rank] / (early - _BY_THE_END * progress))
