"""Real servers for tests and benchmarks: Postgres, the API and workers, all on loopback."""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from uuid import uuid4

import httpx
import psutil
import psycopg

TRUETALENT = (sys.executable, "-m", "truetalent")
PASSWORD = "a-database-secret"


def hurried(*constants):
    """The command with shorter waits, each such as "api.threads.WRITE_SECONDS=2", in its own process only."""
    lines = [
        f"import truetalent.{each.partition('=')[0].rpartition('.')[0]}; truetalent.{each}"
        for each in constants
    ]
    return (sys.executable, "-c", "; ".join([*lines, "from truetalent.cli import app; app()"]))


def head(path, length, *headers):
    """The start of a POST of JSON, for tests that write to a socket. `length` may be "chunked"."""
    size = "Transfer-Encoding: chunked" if length == "chunked" else f"Content-Length: {length}"
    lines = (f"POST {path} HTTP/1.1", "Host: localhost", "Content-Type: application/json", size, *headers)
    return "\r\n".join([*lines, "", ""]).encode()


def peak_bytes(pid):
    """Of that process alone: `getrusage` gives a child its parent's peak too. Linux only."""
    return 1024 * int(Path(f"/proc/{pid}/status").read_text().partition("VmHWM:")[2].split()[0])


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def eventually(condition, seconds=60):
    """The first true value of `condition`."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"still false after {seconds} s"
        time.sleep(0.05)
    return value


def postgres_binaries():
    if chosen := os.environ.get("TRUETALENT_TEST_POSTGRES"):
        return Path(chosen)
    on_path = shutil.which("initdb")
    debians = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    return debians[-1].parent if debians else on_path and Path(on_path).parent


def nginx_binary():
    return shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")


class Postgres:
    def __init__(self, *, durable=True, standby_of=None):
        """One that is not `durable` never waits for the disk, which only a benchmark would notice."""
        self.port, self._durable = free_port(), durable
        self._folder = Path(tempfile.mkdtemp(prefix="truetalent-postgres-"))
        # Postgres refuses to run as root.
        self._user = "nobody" if os.geteuid() == 0 else None
        (self._folder / "password").write_text(PASSWORD)
        if self._user:
            shutil.chown(self._folder, self._user)
        options = ("--username=truetalent", "--pwfile=password", "--auth=scram-sha-256", "--no-sync")
        if standby_of is None:
            self._run("initdb", "--pgdata=data", "--encoding=UTF8", "--locale=C", *options)
            self.start()
        else:
            source = f"--dbname={standby_of.url('postgres')}"
            self._run("pg_basebackup", "--pgdata=data", source, "--checkpoint=fast", "--no-sync")
            self.start_as_standby_of(standby_of)

    def _run(self, program, *arguments, check=True):
        command = [postgres_binaries() / program, *arguments]
        subprocess.run(command, cwd=self._folder, user=self._user, check=check, capture_output=True)

    def start(self):
        options = f"-p {self.port} -c listen_addresses=127.0.0.1 -c unix_socket_directories=''"
        options += "" if self._durable else " -c fsync=off"
        self._run("pg_ctl", "start", "--pgdata=data", "--wait", "--log=log", "-o", options)

    def start_as_standby_of(self, primary):
        data = self._folder / "data"
        (data / "standby.signal").touch()
        (data / "postgresql.auto.conf").write_text(f"primary_conninfo = '{primary.url('postgres')}'\n")
        self.start()

    def hand_over_to(self, standby):
        """A failover, after which this one is back as the other's standby."""
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            streaming = "SELECT FROM pg_stat_replication WHERE state = 'streaming'"
            eventually(lambda: connection.execute(streaming).rowcount)
        self.stop()
        standby._run("pg_ctl", "promote", "--pgdata=data", "--wait")
        self.start_as_standby_of(standby)

    def stop(self, check=True):
        self._run("pg_ctl", "stop", "--pgdata=data", "--wait", "--mode=fast", check=check)

    @contextmanager
    def frozen(self):
        """It takes connections and statements, and answers none."""
        server = psutil.Process(int((self._folder / "data" / "postmaster.pid").read_text().split()[0]))
        server.suspend()
        processes = server.children()
        try:
            for process in processes:
                with suppress(psutil.NoSuchProcess):
                    process.suspend()
            yield
        finally:
            for process in (*processes, server):
                with suppress(psutil.NoSuchProcess):
                    process.resume()

    def url(self, database):
        return f"postgresql://truetalent:{PASSWORD}@127.0.0.1:{self.port}/{database}"

    def new_database(self):
        name = f"test_{uuid4().hex}"
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def close(self):
        self.stop(check=False)
        shutil.rmtree(self._folder)


def with_standby(database_url, standby):
    """In the form that docs/operations.md gives."""
    start, _, database = database_url.rpartition("/")
    return f"{start},127.0.0.1:{standby.port}/{database}"


def environment(database_url, **settings):
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("TRUETALENT_")}
    given = {"database_url": database_url} | settings
    return inherited | {f"TRUETALENT_{name.upper()}": str(value) for name, value in given.items()}


def run_command(database_url, *arguments, **settings):
    env = environment(database_url, **settings)
    return subprocess.run([*TRUETALENT, *arguments], env=env, capture_output=True, text=True, timeout=120)


class Process:
    """A command in a process group of its own, with its output kept."""

    def __init__(self, command, env, cwd=None):
        self._command, self._env, self._cwd = command, env, cwd
        self._folder = tempfile.TemporaryDirectory(prefix="truetalent-log-")
        self._log = Path(self._folder.name, "log")
        self.start()

    def start(self):
        with self._log.open("ab") as log:
            self.process = subprocess.Popen(
                self._command, env=self._env, cwd=self._cwd, stdout=log, stderr=log, start_new_session=True
            )

    @property
    def output(self):
        return self._log.read_text()

    def logged(self, message):
        entries = (json.loads(line) for line in self.output.splitlines(keepends=True) if line.endswith("}\n"))
        return [entry for entry in entries if entry["message"] == message]

    def descendants(self):
        return psutil.Process(self.process.pid).children(recursive=True)

    def kill(self):
        """Kill it alone, as a crash would."""
        self.process.kill()
        self.process.wait()

    def terminate(self):
        self.process.terminate()
        return self.process.wait(30)

    def close(self):
        # Some children leave the group.
        with suppress(psutil.Error):
            for child in self.descendants() if self.process.poll() is None else ():
                child.kill()
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        self._folder.cleanup()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()


class Nginx(Process):
    """Before a server, set up as plainly as can be: over HTTP, and with its own `Host` passed on."""

    def __init__(self, server, folder, sub_path=""):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}{sub_path}"
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        (folder / "nginx.conf").write_text(
            f"""daemon off; master_process off; pid nginx.pid; events {{}}
            http {{
                access_log off; {" ".join(f"{kind}_temp_path {kind};" for kind in kinds)}
                server {{
                    listen 127.0.0.1:{self.port};
                    location {sub_path}/ {{ proxy_pass {server.url}/; }}
                }}
            }}"""
        )
        super().__init__([nginx_binary(), "-p", folder, "-c", "nginx.conf", "-e", "stderr"], os.environ)
        eventually(self._answers)

    def _answers(self):
        assert self.process.poll() is None, self.output
        with suppress(httpx.TransportError):
            return httpx.get(f"{self.url}/health/live", trust_env=False).is_success


class Worker(Process):
    def __init__(self, database_url, *, command=TRUETALENT, **settings):
        super().__init__([*command, "worker"], environment(database_url, **settings))

    def wait_until_ready(self):
        eventually(lambda: self.logged("worker ready") or self.process.poll() is not None, 120)
        assert self.process.poll() is None, self.output
        return self


class Server(Process):
    """`truetalent serve`. `http` is a client for it, which sends the first key if there are keys."""

    def __init__(self, database_url, *, workers=1, command=TRUETALENT, cwd=None, **settings):
        self.database_url, port = database_url, free_port()
        self.url = f"http://127.0.0.1:{port}"
        key = settings.get("api_keys", "").split(",")[0]
        headers = {"Authorization": f"Bearer {key}"} if key else {}
        self.http = httpx.Client(base_url=self.url, headers=headers, timeout=120, trust_env=False)
        arguments = ["serve", "--port", str(port), "--workers", str(workers)]
        super().__init__([*command, *arguments], environment(database_url, **settings), cwd)

    def start(self):
        super().start()
        try:
            eventually(self._answers, 120)
        except BaseException:
            self.close()
            raise

    def _answers(self):
        assert self.process.poll() is None, self.output
        with suppress(httpx.TransportError):
            return self.http.get("/health/live").is_success

    def connect(self, sent=b""):
        connection = socket.create_connection(("127.0.0.1", self.http.base_url.port), timeout=60)
        connection.sendall(sent)
        return connection

    def workers(self):
        found = []
        for child in psutil.Process(self.process.pid).children():
            with suppress(psutil.Error):
                found += [child] if "worker" in child.cmdline() else []
        return found

    def finish(self, route, **body):
        """Post to /fit or /backtest, and return the succeeded job."""
        reply = self.http.post(route, json=body, headers={"Prefer": "wait=300"}, timeout=320)
        assert reply.status_code == 201, reply.text
        return reply.json()

    def fit(self, players, **options):
        return self.finish("/fit", players=players, **options)

    def predict(self, fit, **options):
        reply = self.http.post("/predict", json={"fit": fit, **options})
        assert reply.status_code == 200, reply.text
        return reply.json()

    def submit(self, route, **body):
        """Post without waiting, and return the job's path."""
        reply = self.http.post(route, json=body, headers={"Prefer": "respond-async"})
        assert reply.status_code == 202, reply.text
        return reply.headers["Location"]

    def wait_for(self, path, *statuses, seconds=60):
        return eventually(
            lambda: (job := self.http.get(path).json()).get("status") in statuses and job, seconds
        )

    def close(self):
        self.http.close()
        super().close()
