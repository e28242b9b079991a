"""Several processes on one Postgres, and many callers on one API."""

import asyncio
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import httpx
import psutil
import pytest

from benchmarks.rig.leagues import league
from benchmarks.rig.processes import Server, eventually
from truetalent.api.app import create_app
from truetalent.api.service import Service
from truetalent.settings import Settings
from truetalent.store import catalog
from truetalent.store.database import is_sqlite, open_database

PLAYERS = league(100)


def test_four_workers_and_two_apis_share_one_postgres(postgres):
    url = postgres.new_database()
    with Server(url, workers=2) as first, Server(url, workers=2) as second, ThreadPoolExecutor(16) as pool:
        assert first.http.get("/health/ready").json()["workers"] == 4
        fits = list(pool.map(lambda server: server.fit(PLAYERS), [first, second] * 50))
        assert {fit["attempts"] for fit in fits} == {1}
        done = eventually(
            lambda: (
                len(found := first.logged("job succeeded") + second.logged("job succeeded")) >= 100 and found
            )
        )
        assert Counter(entry["job_id"] for entry in done) == Counter(fit["id"] for fit in fits)
        assert len({entry["process"] for entry in done}) == 4
        check_changes_show_at_once(first, second)


def test_two_apis_share_one_sqlite_file(server):
    with Server(server.database_url, workers=0) as second:
        check_changes_show_at_once(server, second)


def check_changes_show_at_once(writer, reader):
    older = writer.fit(PLAYERS, name="shared")["id"]
    for _ in range(5):
        assert reader.predict("shared")["fit"] == older
        newer = writer.fit(PLAYERS, name="shared")["id"]
        assert reader.predict("shared")["fit"] == reader.predict(newer)["fit"] == newer
        writer.http.delete(f"/fits/{newer}")
        assert reader.http.post("/predict", json={"fit": newer}).status_code == 404


@pytest.mark.parametrize("route", ["/fits/racing", "/fits/racing/players"])
def test_a_name_falls_back_if_its_fit_is_deleted_between_finding_and_reading(server, monkeypatch, route):
    older, *newer = (server.fit(PLAYERS, name="racing")["id"] for _ in range(3))
    engine, read = open_database(server.database_url), catalog.read

    service = Service(Settings(), engine)

    def overtaken(engine, kind, job_id):
        if job_id in newer:
            server.http.delete(f"/fits/{job_id}")
        return read(engine, kind, job_id)

    async def ask():
        transport = httpx.ASGITransport(create_app(service))
        async with httpx.AsyncClient(transport=transport) as second:
            return (await second.get(f"http://localhost{route}")).json()

    monkeypatch.setattr(catalog, "read", overtaken)
    # In a thread, since a browser's tests leave an event loop running in this one.
    with ThreadPoolExecutor() as pool:
        assert older in pool.submit(asyncio.run, ask()).result().values()
    service.upkeep.close()
    engine.dispose()


def test_waiting_calls_use_up_nothing_and_a_full_queue_answers_429(database_url):
    with Server(database_url, workers=0, max_queued_jobs=80) as server, ThreadPoolExecutor(80) as pool:

        def post():
            return server.http.post("/fit", json={"players": PLAYERS}, headers={"Prefer": "wait=100"})

        waiting = [pool.submit(post) for _ in range(80)]
        eventually(lambda: 'truetalent_queue_depth{queue="quick"} 80.0' in server.http.get("/metrics").text)
        assert not any(call.done() for call in waiting)
        assert psutil.Process(server.process.pid).num_threads() < 25
        refused = post()
        assert (refused.status_code, refused.headers["Retry-After"]) == (429, "2")
        queued = server.http.get("/fits?limit=100").json()["fits"]
        assert len(queued) == 80
        server.http.delete(f"/fits/{queued[0]['id']}")
        engine = open_database(database_url)
        with engine.connect() as connection:
            places = f"SELECT count(*) FROM {'' if is_sqlite(engine) else 'dbos.'}workflow_status"
            assert connection.exec_driver_sql(places).scalar() == 79
        engine.dispose()
        server.terminate()
        assert Counter(call.result().status_code for call in waiting) == {202: 79, 404: 1}
