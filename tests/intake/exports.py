"""The real exports' right answers: options, then players, at-bats, hits and pitchers."""

EXPORTS = {
    "bbref_2023_midseason.txt": ({}, (579, 66_323, 16_386, 45)),
    "bbref_2025_cubs.xls": ({}, (22, 5_495, 1_371, 1)),
    "fangraphs_2000_2018_cut.csv": ({"season": 2005}, (119, 66_463, 19_104, 0)),
    "savant_custom_2023_2026.csv": ({}, (156, 38_746, 9_851, 0)),
    "lahman_batting_cut.csv": ({"season": 2002}, (1_218, 165_582, 43_272, 0)),
    "per_team_rows_2024.csv": ({}, (649, 163_685, 39_823, 0)),
    "marapr_2019.xlsx": ({}, (320, 25_623, 6_559, 0)),
    "efron_morris_1970.txt": ({}, (18, 810, 215, 0)),
}


def totals(predictions):
    sums = (sum(player[field] or 0 for player in predictions) for field in ("at_bats", "hits", "pitcher"))
    return len(predictions), *sums
