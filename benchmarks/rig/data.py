"""The real seasons, which are not part of the project. docs/development.md says where they come from."""

import csv
import os
from pathlib import Path

ROOT = Path(__file__).parents[2]
FOLDER = Path(os.environ.get("TRUETALENT_TEST_DATA", ROOT.parent / "shared" / "data"))


def rows_of(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def brown_2005(later=False):
    """The 929 batters of 2005 through June, and with `later` what they hit from July on."""

    def total(row, count, months):
        return sum(int(row[f"{count}({month})"]) for month in months)

    players = []
    for number, row in enumerate(rows_of(FOLDER / "brown_2005.csv")):
        player = {
            "id": f"p{number}",
            "name": f"{row['First Name']} {row['Last Name']}",
            "pitcher": row["Pitcher?"] == "1",
            "hits": total(row, "H", ["4", "5", "6"]),
            "at_bats": total(row, "AB", ["4", "5", "6"]),
        }
        if later:
            player["later_hits"] = total(row, "H", ["7", "8", "9-10"])
            player["later_at_bats"] = total(row, "AB", ["7", "8", "9-10"])
        players.append(player)
    return players
