"""Statcast's figures that both sides have. Files head them alike, whoever hit or threw the ball."""

from truetalent.sides.side import Field, figure


def exit_velocity(meaning: str) -> Field:
    return figure("exit_velocity", meaning, (0, 125), "exitvelocityavg avghitspeed launchspeed ev")


BARREL_RATE = figure(
    "barrel_rate",
    "The share of them that are barrels.",
    (0, 1),
    "barrelbattedrate brlpercent barrelsperbbepercent barrel% barrelpct",
)
