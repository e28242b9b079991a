"""Batting, as files have it."""

import re

from truetalent.intake.scorebooks.scorebook import Most, Rate, Scorebook, Words
from truetalent.intake.vocabulary import OF_PITCHING, PITCHERS_FIGURES
from truetalent.sides.batting import BATTING
from truetalent.sides.batting_totals import plate_appearances
from truetalent.sides.players import Players
from truetalent.sides.wording import counted

_PAIR = ("hits", "at_bats")


def _totals(players: Players) -> str:
    return f"{counted(int(players.hits.sum()), 'hit')} in {counted(int(players.at_bats.sum()), 'at-bat')}"


BOOK = Scorebook(
    side=BATTING,
    other_side="pitching",
    words=Words(
        player="player",
        outsider="pitcher",
        in_ids=("hitter", "pitcher"),
        wanted="AB and H",
        other_table="The table is of pitchers, and its hits are those they allowed",
        totals=_totals,
    ),
    most=Most(
        in_a_game=6, in_a_day=20, in_a_month=150, in_a_season=750, games=180, per_game=20, over_games=1
    ),
    hand="bats",
    hand_place=0,
    from_a_register=(),
    further_headers={
        "id": "batterid id",
        "name": "battername batter hitter bateador",
        "hits_and_at_bats": "hab",
        "steals_and_attempts": "sbatt sbsba",
        "plate_appearances": "pa plateappearances",
        "future_at_bats": "futureatbats futureab",
        "pitcher": "pitcher ispitcher pitcherflag",
        "innings": "ip inningspitched formattedip",
        "pitching": OF_PITCHING,
        "pitchers_figure": PITCHERS_FIGURES,
        # They may be those that he pitched.
        "innings_played": "innings",
    },
    lines=(_PAIR,),
    needs=(_PAIR, ("hits_and_at_bats",), ("avg", "at_bats")),
    other_counts=("steals_and_attempts",),
    rates=(Rate("avg", "hits", "at_bats", per=1, decimals=3),),
    other_marks=re.compile(r"\b(p|pitch(ing|er|eo)|allowed|against|opp|fielding|catching|defen[sc]e)\b"),
    own_marks=frozenset(),
    marked_headers=frozenset(),
    signs=frozenset(),
    other_signs=frozenset(),
    trials=lambda line: line["at_bats"],
    rough_trials={"at_bats": 1},
    projected="projected_plate_appearances",
    projected_from="plate_appearances",
    projected_time=plate_appearances,
    recent="recent_plate_appearances",
    recent_time=plate_appearances,
)
