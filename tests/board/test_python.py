"""The library and the client give the routes' board and trajectory."""

from datetime import date

import pytest

import truetalent
from tests.board.season import approx, league_on, new_name

WEEKS = {6: date(2026, 5, 15), 4: date(2026, 5, 1), 5: date(2026, 5, 8)}
ASKED = {"team": "NYY", "position": ["SS", 2], "stats": ["obp"], "sort": "-woba_change", "limit": 5}


@pytest.fixture(scope="module")
def client(server):
    with truetalent.Client(server.url) as opened:
        yield opened


@pytest.fixture(scope="module")
def fits(client):
    """By week, on the server and here."""
    name = new_name()
    return [
        {week: fit(league_on(week), name=name, as_of=day) for week, day in WEEKS.items()}
        for fit in (client.fit, truetalent.fit)
    ]


def test_a_board_is_the_same_everywhere(server, client, fits):
    stored, local = fits
    query = ASKED | {"position": "SS,2", "since": "2026-05-03"}
    expected = server.http.get(f"/fits/{stored[6].name}/players", params=query).json()
    assert len(expected["predictions"]) == 5
    assert client.board(stored[6].name, since=date(2026, 5, 3), **ASKED).to_dict() == expected
    for each in stored, local:
        board = each[6].board(since=each[4], **ASKED)
        assert board["predictions"] == expected["predictions"]
        assert (board.as_of, board.since.as_of) == (WEEKS[6], WEEKS[4])
        assert list(board.to_pandas()["woba_change"]) == [player.stats["woba"].change for player in board]
        assert "wOBA change" in str(board)
        assert board.predictions[0].name.encode() in board.to_report()
        assert "all 0" in str(each[6].board(team="Nowhere"))


def test_local_fits_keep_the_order_of_their_days(fits):
    _, local = fits
    with pytest.raises(truetalent.InvalidInputError, match="later than this one"):
        local[4].board(since=local[6])
    mended = truetalent.fit(league_on(6), as_of=WEEKS[4])
    points = truetalent.trajectory([local[4], local[6], mended], "sim3")
    assert [point.prediction.at_bats for point in points] == [league_on(6)[3]["at_bats"]] * 2


def test_a_trajectory_is_the_same_everywhere(client, fits):
    stored, local = fits
    there = client.trajectory(stored[6].name, "sim3", stats=["woba"])
    here = truetalent.trajectory(local.values(), "Sim Hitter 3", stats=["woba"])
    assert [point.as_of for point in here] == sorted(WEEKS.values())
    assert [point["prediction"] for point in here["trajectory"]] == [
        approx(point["prediction"]) for point in there["trajectory"]
    ]
    assert list(here.to_polars()["woba_predicted"]) == [
        approx(each.prediction.stats["woba"].predicted) for each in there
    ]
    assert "2026-05-08" in str(there)
    with pytest.raises(truetalent.NotFoundError):
        truetalent.trajectory(local.values(), "nobody")
    with pytest.raises(truetalent.InvalidInputError, match="ask its Client"):
        local[6].board(since=stored[4])


def test_the_client_finds_a_board_that_another_fits_name_hides(client):
    name, players = new_name(), league_on(4, 20)
    players[0]["id"] = ".."
    fit = client.fit(players, name=name)
    hiding = client.fit(players[:15], name=f"{name}/players")
    assert (client.board(name).fit, client.board(hiding.name).fit) == (fit.id, hiding.id)
    assert client.trajectory(name, "..").id == ".."
    assert [each.id for each in client.fits(search=name)] == [hiding.id, fit.id]


def test_a_files_date_may_be_a_date(client):
    table = ("id,H,AB\n" + "".join(f"p{n},{20 + n},{100 + 2 * n}\n" for n in range(30))).encode()
    for fit in client.fit, truetalent.fit:
        assert fit(table, as_of=WEEKS[4]).as_of == WEEKS[4]
