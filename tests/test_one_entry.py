"""A count, a link, a term, an offset and a stat are one entry each, as a copy of the package shows."""

import json
import shutil
import subprocess

import numpy as np
import pytest

from benchmarks.rig.processes import Server
from tests.data import ROOT
from tests.made_up import with_entries
from tests.stored.record import replies
from tests.stored.test_stored import check_holds

# The file, the start of a line in it, and what goes under that line.
ENTRIES = (
    ("sides/batting.py", "_FIELDS = (", '    count("pickles", "Rundowns that he got into.", "pkl"),'),
    (
        "sides/batting.py",
        '    Link("steals",',
        '    Link("pickles", ("pickles",), ("hits",), usual=0.1, spread=0.1),',
    ),
    ("sides/batting.py", '    _rate("hr_rate",', '    _rate("pickle_rate", "Pickle%", "pickles", "", 0.05),'),
    (
        "models/filter/terms.py",
        "TERMS: dict",
        '    "thirty": Term("birthday", lambda use: 1.0 * (use.age == 30)),',
    ),
    (
        "models/filter/offsets.py",
        "OFFSETS: dict",
        '    "fatigue": Offset("fatigue", lambda at: at.lines.context.get("games", 0 * at.age) / 100),',
    ),
)


@pytest.fixture(scope="module")
def command(tmp_path_factory):
    folder = tmp_path_factory.mktemp("copy")
    found = with_entries(folder, ENTRIES)
    # Deriving the constants again would give the term and the offset their slopes.
    path = folder / "service/truetalent/models/hierarchical/batting.json"
    constants = json.loads(path.read_text())
    constants["steady"]["hits"]["thirty"], constants["offsets"]["hits"]["fatigue"] = 0.02, -0.03
    path.write_text(json.dumps(constants))
    return found


@pytest.fixture(scope="module")
def league(tmp_path_factory):
    """Simulated. The even rows get into three times as many pickles as the odd."""
    random, rows = np.random.default_rng(0), ["Name,Age,G,AB,H,BB,PKL"]
    for number in range(120):
        hits = random.binomial(300, 0.26)
        pickles = random.binomial(hits, 0.1 if number % 2 else 0.3)
        rows.append(f"Sim {number},{25 + number % 10},{75 + number % 3 * 15},300,{hits},30,{pickles}")
    path = tmp_path_factory.mktemp("league") / "league.csv"
    path.write_text("\n".join(rows))
    return path


def test_they_are_seen_in_a_file_a_fit_an_explanation_and_a_report(command, league, tmp_path):
    report = tmp_path / "report.html"
    asked = (
        "predict",
        league,
        "--stats",
        "avg,pickle_rate",
        "--explain",
        "--format",
        "json",
        "--report",
        report,
    )
    done = subprocess.run([*command, *asked], capture_output=True, text=True, check=True)
    assert "pickles from 'PKL'" in done.stderr
    players = json.loads(done.stdout)["predictions"]
    rates = np.array([player["stats"]["pickle_rate"]["predicted"] for player in players])
    assert rates[::2].mean() > 1.6 * rates[1::2].mean()
    assert rates.mean() == pytest.approx(0.2 * 0.26 * 300 / 330, rel=0.1)

    def step(player, stat, name):
        (found,) = (each["change"] for each in player["stats"][stat]["steps"] if each["step"] == name)
        return found

    assert step(players[0], "pickle_rate", "pickles") > 0 > step(players[1], "pickle_rate", "pickles")
    assert step(players[5], "avg", "birthday") > 0.01 > step(players[4], "avg", "birthday") == 0
    # The same line in more games was played the more tired.
    assert step(players[2], "avg", "fatigue") > step(players[0], "avg", "fatigue") > 0
    for shown in "Pickle%", '"birthday"', '"fatigue"':
        assert shown in report.read_text()


def test_an_older_fit_still_opens_and_refuses_the_new_stat(command, tmp_path):
    folder = ROOT / "tests/stored/format_2"
    recorded = json.loads((folder / "replies.json").read_text())
    shutil.copy(folder / "simulated.sqlite", tmp_path)
    with Server(f"sqlite:///{tmp_path}/simulated.sqlite", command=command, workers=0) as server:
        for name in "whole", "whole marcel":
            check_holds(replies(server, name, recorded["asked"]), recorded["fits"][name], name)
        for asked in {"stats": ["pickle_rate"]}, {"park": "COL"}, {"against": "L"}, {"seasons_ahead": 1}:
            refused = server.http.post("/predict", json={"fit": "whole", **asked})
            assert (refused.status_code, "fit it again" in refused.text) == (422, True)
