"""Which fit a name points to, and what the list says of each."""

import itertools
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

import truetalent
from benchmarks.rig.leagues import league
from tests.board.season import GAMES, league_on, new_name
from truetalent.errors import NotReadyError
from truetalent.store import catalog
from truetalent.store.database import open_database
from truetalent.store.migrating import migrate
from truetalent.store.tables import jobs

PLAYERS = league(30)


def is_warned(result):
    return "name_not_taken" in [warning.code for warning in result.warnings]


def test_the_holder_is_as_if_each_fit_had_come_in_turn(database_url):
    """Every order of four fits, each with no date, an early one or a late one, or failed."""
    orders = list(itertools.product((None, "2026-05-01", "2026-06-01", "failed"), repeat=4))
    blank = dict.fromkeys(("attempts", "created_at", "format_version", "submitted"), 1)
    blank |= {"kind": "fit", "queue": "quick", "options": {}, "notes": [], "results": []}
    rows = [
        blank
        | {"id": f"{name} {turn}", "name": str(name), "as_of": sent}
        | {"status": "failed" if sent == "failed" else "succeeded"}
        for name, order in enumerate(orders)
        for turn, sent in enumerate(order)
    ]
    engine = open_database(database_url)
    migrate(engine)
    with engine.begin() as connection:
        connection.execute(jobs.insert(), rows)
    holders = set()
    for name, order in enumerate(orders[:-1]):
        holder = held = None
        for turn, sent in enumerate(order):
            if sent != "failed" and not (sent and held and sent < held):
                holder, held = f"{name} {turn}", sent
        found = catalog.find(engine, "fit", str(name))
        assert (found.id, bool(found.notes)) == (holder, order[-1] == "failed"), order
        holders.add(holder)
    with pytest.raises(NotReadyError):
        catalog.find(engine, "fit", str(len(orders) - 1))
    assert {
        job.id for job in catalog.page(engine, "fit", None, None, None, 2000) if job.holds_name
    } == holders
    engine.dispose()


def test_a_backfill_leaves_the_name_alone_until_the_later_fit_is_deleted(each_server):
    name = new_name()
    june = each_server.fit(PLAYERS, name=name, as_of="2026-06-30")
    may = each_server.fit(PLAYERS, name=name, as_of="2026-05-31")
    reply = each_server.predict(name)
    assert (reply["fit"], reply["as_of"], may["as_of"]) == (june["id"], "2026-06-30", "2026-05-31")
    each_server.http.delete(f"/fits/{june['id']}")
    assert each_server.predict(name)["fit"] == may["id"]
    by_name, by_id = (each_server.http.get(f"/fits/{each}").text for each in (name, may["id"]))
    assert (june["id"] in by_name, june["id"] in by_id) == (False, True), "its holder is not said to lack it"
    assert each_server.fit(PLAYERS, name=name)["id"] == each_server.predict(name)["fit"]


@pytest.mark.parametrize("as_of", ["2026-02-30", "6/30/2026", "20260630", 20260630, "2026-06-30T12:00", ""])
def test_a_date_is_written_one_way(server, as_of):
    reply = server.http.post("/fit", json={"players": PLAYERS, "as_of": as_of})
    assert (reply.status_code, reply.json()["errors"][0]["option"]) == (422, "as_of")


def test_a_date_guards_the_name_however_it_was_known(each_server):
    name = new_name()
    with truetalent.Client(each_server.url) as client:
        whole = client.fit(GAMES, name=name)
        cut = client.fit(GAMES, name=name, through_date="2026-05-06")
        assert (whole["as_of"], cut["as_of"], client.get_fit(name).id) == (
            "2026-05-08",
            "2026-05-06",
            whole.id,
        )
        assert (is_warned(whole), is_warned(cut), is_warned(client.predict(cut))) == (False, True, False)
        assert whole.id in cut.warnings[-1].message
        month = client.fit(GAMES, name=name, through_month=5)
        assert is_warned(client.fit(GAMES, name=name))
        assert client.get_fit(name).id == month.id


def test_a_name_answers_while_its_newest_fit_is_being_deleted(each_server):
    name, players = new_name(), league(30)
    each_server.fit(players, name=name, as_of="2026-05-01")
    paths = [f"/fits/{name}/players{rest}" for rest in ("/sim1", "?since=2026-05-01", "?since=2026-06-01")]
    statuses, done = Counter(), Event()

    def keep_asking(path):
        while not done.is_set():
            statuses[path, each_server.http.get(path).status_code] += 1

    with ThreadPoolExecutor(8) as pool:
        callers = [pool.submit(keep_asking, path) for path in (*paths, *paths, f"/plots/fits/{name}")]
        try:
            for day in ("2026-05-01", "2026-06-01") * 4:
                newest = each_server.fit(players, name=name, as_of=day, method="eb_ml")
                each_server.http.delete(f"/fits/{newest['id']}")
        finally:
            done.set()
    assert [caller.result() for caller in callers] == [None] * 7
    assert {status for _, status in statuses} == {200}, statuses


def test_the_list_is_searched_and_says_what_each_fit_is(each_server):
    name = f"{new_name()} 100%"
    whole = each_server.fit(league_on(4), name=name, method="marcel", as_of="2026-06-30")
    table = "season,id,H,AB\n" + "".join(f"2025,p{n},{20 + n},{100 + 2 * n}\n" for n in range(30))
    query = {"name": name, "season": 2025, "as_of": "2025-09-28"}
    headers = {"Content-Type": "text/csv", "Prefer": "wait=60"}
    each_server.http.post("/fit", params=query, content=table, headers=headers)

    def found(search):
        return each_server.http.get("/fits", params={"search": search}).json()["fits"]

    from_file, from_records = found(name[3:].upper())
    shown = ("as_of", "season", "file_options", "holds_name")
    assert [from_file[field] for field in shown] == ["2025-09-28", 2025, {"season": 2025}, False]
    assert [from_records[field] for field in shown] == ["2026-06-30", 2026, {}, True]
    assert (from_file["stats"], len(from_records["stats"])) == (["avg"], 8)
    assert found(whole["id"]) == [from_records]
    assert found(name.replace(" 100", "%")) == []
