"""A Postgres with a real standby, and one that takes no writes."""

from contextlib import closing

import psycopg

from benchmarks.rig.leagues import league
from benchmarks.rig.processes import Postgres, Server, eventually, with_standby


def is_ready(server):
    return server.http.get("/health/ready").json().get("workers") == 1


def test_the_service_follows_a_failover_though_the_old_primary_answers_first():
    with (
        closing(Postgres(durable=False)) as first,
        closing(Postgres(durable=False, standby_of=first)) as second,
        Server(with_standby(first.new_database(), second)) as server,
    ):
        before = server.predict(server.fit(league(30), name="league")["id"])
        first.hand_over_to(second)
        eventually(lambda: is_ready(server))
        assert server.predict("league") == before
        assert server.fit(league(40), name="league")["id"] == server.predict("league")["fit"]
        assert server.http.delete(f"/fits/{before['fit']}").status_code == 204
        second.stop()
        assert server.http.get("/health/ready").status_code == 503, "only a standby is left"


def test_a_read_only_postgres_starts_with_its_first_keys_and_learns_of_them_later(postgres):
    url = postgres.new_database()
    with Server(url) as server:
        before = server.predict(server.fit(league(30))["id"])
    with psycopg.connect(url, autocommit=True) as connection:
        altering = f"ALTER DATABASE {connection.info.dbname} SET default_transaction_read_only ="
        connection.execute(f"{altering} on")
        with Server(url, workers=0, api_keys="its-first-key") as server:
            assert server.predict(before["fit"]) == before
            connection.execute(f"{altering} off")
            eventually(lambda: connection.execute("SELECT name FROM truetalent_marks").fetchall())
