"""Installed outside the checkout, from a wheel, a git URL or the Dockerfile's steps, the service works.

No Docker engine is needed: the image's install steps and the compose file's commands run as processes.
"""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import sysconfig
import zipfile
from contextlib import ExitStack, suppress

import httpx
import pytest
import yaml

from benchmarks.rig.leagues import league
from benchmarks.rig.processes import PASSWORD, Process, Server, environment, eventually, free_port
from tests.data import ROOT
from truetalent.settings import Settings

SHIPPED = ("pyproject.toml", "README.md", ".gitignore", "service", "migrations", "examples")
DOCKERFILE = [
    line.split(maxsplit=1)
    for line in (ROOT / "Dockerfile").read_text().replace("\\\n", "").splitlines()
    if line[:1].isupper()
]
COMPOSE = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]


def run(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def copy(names, folder):
    for name in names:
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, folder / name)


def install(requirement, folder):
    """Install into a new environment that borrows the dependencies of this one, but not its truetalent."""
    run(sys.executable, "-m", "venv", "--without-pip", folder)
    (packages,) = folder.glob("lib/*/site-packages")
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    python = folder / "bin" / "python"
    run(
        python, "-m", "pip", "install", "--no-deps", "--no-build-isolation", "--ignore-installed", requirement
    )
    assert run(python, "-c", "import truetalent; print(truetalent.__file__)", cwd=folder).startswith(
        str(packages)
    )
    return folder / "bin" / "truetalent"


def check_serves(command, sqlite_url, folder):
    with Server(sqlite_url, command=[command], cwd=folder) as server:
        assert len(server.predict(server.fit(league(50))["id"])["predictions"]) == 50
        for path in ("/", "/docs", "/static/simulated_league.csv"):
            assert server.http.get(path).status_code == 200


@pytest.fixture
def source(tmp_path):
    (folder := tmp_path / "source").mkdir()
    copy(SHIPPED, folder)
    return folder


def test_a_wheel_built_from_the_sdist_holds_the_migrations_and_serves(source, tmp_path, sqlite_url):
    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, source)
    (wheel,) = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        names = set(archive.namelist())
    migrations = {f"truetalent/{path.relative_to(ROOT)}" for path in (ROOT / "migrations").rglob("*.py")}
    assert migrations <= names
    assert not [name for name in names if "__pycache__" in name or not name.startswith("truetalent")]
    check_serves(install(wheel, tmp_path / "environment"), sqlite_url, tmp_path)


def test_an_install_from_a_git_url_serves(source, tmp_path, sqlite_url):
    author = ("-c", "user.name=test", "-c", "user.email=test@example.invalid")
    for arguments in (("init",), ("add", "."), (*author, "commit", "--message", "All")):
        run("git", *arguments, cwd=source)
    check_serves(install(f"git+file://{source}", tmp_path / "environment"), sqlite_url, tmp_path)


def instructions(name):
    return [rest for instruction, rest in DOCKERFILE if instruction == name]


@pytest.fixture(scope="module")
def image(tmp_path_factory):
    """The bin folder that the Dockerfile's build stage makes, from only the files that it copies."""
    source, target = tmp_path_factory.mktemp("source"), tmp_path_factory.mktemp("image")
    copied = [name for line in instructions("COPY") if "--from" not in line for name in line.split()[:-1]]
    assert {f"!{name}" for name in copied} <= set((ROOT / ".dockerignore").read_text().split())
    copy(copied, source)
    for step in instructions("RUN"):
        if "/opt/truetalent" in step:
            words = shlex.split(step.replace("/opt/truetalent", str(target)))
            run(*(sys.executable if word == "python" else word for word in words), cwd=source)
    shutil.rmtree(source)
    yield target / "bin"
    shutil.rmtree(target)


def test_the_images_default_command_needs_keys_and_a_user_other_than_root(image, sqlite_url):
    program, *arguments = json.loads(*instructions("ENTRYPOINT")) + json.loads(*instructions("CMD"))
    result = subprocess.run(
        [image / program, *arguments], env=environment(sqlite_url), capture_output=True, timeout=60
    )
    assert (result.returncode, b"TRUETALENT_API_KEYS" in result.stderr) == (1, True)
    assert instructions("USER") == ["truetalent"]


def test_the_image_keeps_its_data_on_a_volume_and_compose_passes_every_setting():
    assert instructions("VOLUME") == ["/data"]
    assert {f"TRUETALENT_{name.upper()}" for name in Settings.model_fields} <= COMPOSE["api"][
        "environment"
    ].keys()


def test_the_compose_files_commands_and_settings_work_against_postgres(image, postgres, tmp_path):
    port, database = str(free_port()), postgres.new_database().replace(f":{PASSWORD}", "")

    def started(name):
        # Compose's interpolation with nothing set, and the addresses of this machine in place of its own.
        settings = {
            key: re.sub(r"\$\{\w+:-(.*?)\}", r"\1", value)
            for key, value in COMPOSE[name]["environment"].items()
        }
        env = os.environ | settings | {"TRUETALENT_DATABASE_URL": database, "PGPASSWORD": PASSWORD}
        command = [word.replace("0.0.0.0", "127.0.0.1") for word in COMPOSE[name]["command"]]
        return Process(
            [image / "truetalent", *command, *(("--port", port) if name == "api" else ())], env, tmp_path
        )

    health_check = json.loads(instructions("HEALTHCHECK")[0].partition("CMD")[2].replace("8000", port))

    def is_healthy():
        return not subprocess.run(
            [image / health_check[0], *health_check[1:]], capture_output=True
        ).returncode

    def live_workers():
        with suppress(httpx.TransportError):
            return sibling.get("/health/ready").json().get("workers")

    with ExitStack() as stack:
        migration = stack.enter_context(started("migrate"))
        assert migration.process.wait(120) == 0, migration.output
        assert not is_healthy()
        for name in ("api", "worker", "worker"):
            stack.enter_context(started(name))
        headers = {"Host": "api:8000", "Prefer": "wait=60"}
        sibling = stack.enter_context(
            httpx.Client(base_url=f"http://127.0.0.1:{port}", headers=headers, timeout=60, trust_env=False)
        )
        eventually(lambda: live_workers() == 2, 120)
        assert is_healthy()
        assert sibling.post("/fit", json={"players": league(50), "name": "week"}).status_code == 201
        assert sibling.post("/predict", json={"fit": "week"}).status_code == 200
        assert sibling.get("/fits", headers={"Host": "rival.example"}).status_code == 400


def test_compose_accepts_the_file_and_publishes_only_the_api_on_loopback():
    if not shutil.which("docker-compose"):
        pytest.skip("docker-compose is not on PATH; conda-forge has it, and it needs no engine for this")
    env = os.environ | {"TRUETALENT_API_KEYS": "a,b"}
    services = json.loads(run("docker-compose", "config", "--format", "json", cwd=ROOT, env=env))["services"]
    published = {
        name: [port["host_ip"] for port in each["ports"]]
        for name, each in services.items()
        if "ports" in each
    }
    assert published == {"api": ["127.0.0.1"]}
    assert services["api"]["environment"]["TRUETALENT_API_KEYS"] == "a,b"
    assert all(services[name]["healthcheck"] == {"disable": True} for name in ("worker", "migrate"))
    assert list(services["migrate"]["depends_on"]) == ["db"]
    assert services["worker"]["depends_on"]["migrate"]["condition"] == "service_completed_successfully"
