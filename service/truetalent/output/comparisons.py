"""A comparison's reply, and its table."""

from collections.abc import Mapping, Sequence
from typing import Any

from truetalent.analysis.comparing import Compared
from truetalent.output.display import Display
from truetalent.output.replies import as_records
from truetalent.output.written import chance_text, span_text, stat_text, time_so_far
from truetalent.sides.fields import side_answered
from truetalent.sides.notes import Note, told
from truetalent.sides.stat_table import Askable, askable_of


def comparison_reply(fit: str, notes: Sequence[Note], compared: Compared) -> dict[str, Any]:
    players = as_records(compared.columns)
    pair = {"a": players[0], "b": players[1], **compared.pair} if compared.pair else {}
    return {"fit": fit, **told(notes), **compared.standing, "stat": compared.stat, "players": players, **pair}


def comparison_display(reply: Mapping[str, Any], top: int | None) -> Display:
    players, side = reply["players"], side_answered(reply["players"][0])
    stat = askable_of(side)[reply["stat"]]
    names = [player["name"] or player["id"] for player in players]
    # Namesakes go by their ids too.
    who = [
        f"{name} ({player['id']})" if names.count(name) > 1 else name
        for name, player in zip(names, players, strict=True)
    ]
    rows = [{"Player": name} | _cells(player, stat) for name, player in zip(who, players, strict=True)]
    sign = 1 if stat.higher_is_better else -1
    best = max(range(len(players)), key=lambda at: _standing(players[at], stat.name, sign))
    title = f"{who[best]} has the best predicted {stat.label}; this method gives no chances."
    if (chance := players[best]["chance_best"]) is not None:
        title = f"{who[best]} is likeliest to be the best by {stat.label} (chance: {chance_text(chance)})."
    legend = (
        f"Best: the chance that his true {stat.label} is the {'highest' if sign > 0 else 'lowest'}. "
        f"Best result: that he does best over the {side.asking.span_words} to come."
    )
    if "final" in players[0]["stats"][stat.name]:
        legend = (
            "Best: the chance that he does best over the games to come, luck aside. Best result: with luck."
        )
    if stat.name == "woba":
        legend += "\nRuns: expected above a league-average hitter, over those at-bats."
    header = list(rows[0])
    left = [place for place, name in enumerate(header) if name in ("Player", "Team")]
    return Display(title, header, [list(row.values()) for row in rows[:top]], left, reply["notes"], legend)


def _standing(player: Mapping[str, Any], stat: str, sign: int) -> tuple[float, float]:
    return player["chance_best"] or 0, sign * player["stats"][stat]["predicted"]


def _cells(player: Mapping[str, Any], stat: Askable) -> dict[str, str]:
    line = player["stats"][stat.name]
    ranged = "outcome" if "final" in line else "talent"
    cells = {"Team": player["team"] or ""} if "team" in player else {}
    unit, time, write = time_so_far(player)
    cells |= {
        unit: write(time),
        f"{stat.label} so far": stat_text(line["observed"], stat),
        "Predicted": stat_text(line["predicted"], stat),
        ranged.title(): span_text(line[f"{ranged}_low"], line[f"{ranged}_high"], stat),
        "Best": chance_text(player["chance_best"]),
        f"{unit} to come": f"{player[side_answered(player).asking.span]:.0f}",
        "Best result": chance_text(player["chance_best_outcome"]),
    }
    return cells | ({} if player["expected_runs"] is None else {"Runs": f"{player['expected_runs']:+.1f}"})
