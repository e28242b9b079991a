import json
import os
import pty
import re
import runpy
import subprocess
import sys
from contextlib import suppress

import pytest
from typer.testing import CliRunner

import truetalent
from benchmarks.rig.processes import TRUETALENT
from benchmarks.rig.whole_lines import whole_lines
from tests.data import ROOT, data_file, read_rows
from tests.intake.exports import EXPORTS, totals
from tests.made_up import with_made_up_options
from truetalent.cli import app
from truetalent.cli.flags import ASKS
from truetalent.models.registry import DEFAULT_METHOD, METHODS
from truetalent.sides.board_options import FitOptions
from truetalent.sides.file_options import FURTHER_FILES, FileOptions
from truetalent.sides.options import ModelOptions

LEAGUE = ROOT / "examples" / "simulated_league.csv"


def run(*arguments, **options):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False, **options)


def reply(*arguments):
    return json.loads(run(*arguments, "--format", "json").stdout)


@pytest.mark.parametrize("name", EXPORTS)
def test_the_real_exports(name):
    options, expected = EXPORTS[name]
    flags = [f"--{option}={value}" for option, value in options.items()]
    assert totals(reply("predict", data_file(f"exports/{name}"), *flags)["predictions"]) == expected


def test_the_table_is_ranked_and_reads_as_baseball_does():
    result = run("predict", LEAGUE, "--top", 10, "--stats", "avg")
    line = r"^ *\d+  Sim .*  (\.\d{3}) +\.\d{3}-\.\d{3} +\.\d{3}-\.\d{3} +\d+%"
    best = sorted(truetalent.fit(LEAGUE).predict().columns["predicted_average"], reverse=True)[:10]
    assert re.findall(line, result.stdout, re.MULTILINE) == [f"{average:.3f}"[1:] for average in best]
    assert "note: Season 2026" in result.stderr
    assert "note:" not in result.stdout
    assert run("predict", LEAGUE, "--quiet").stderr == ""


def test_whole_lines_give_a_slash_line_in_order_of_woba(tmp_path):
    path = tmp_path / "lines.json"
    path.write_text(json.dumps(whole_lines(30)))
    result = run("predict", path, "--method=marcel", "--top=1", "--thresholds=slg:0.5", "--explain")
    header, row = (re.split(r"  +", line) for line in result.stdout.splitlines()[2:4])
    shown = dict(zip(header, row, strict=True))
    everyone = truetalent.fit(path, method="marcel").predict(stats=["obp", "woba"])
    best = max(everyone, key=lambda player: player.stats["woba"].predicted)
    assert (shown["Player"], shown["OBP"]) == (best.name, f"{best.stats['obp'].predicted:.3f}"[1:])
    assert {"AVG", "SLG", "wOBA", "SLG above .500"} < shown.keys()
    assert re.fullmatch(r"league \.\d{3}(, [a-z ]+ [+-]\.\d{3})+", shown["Why"])
    assert re.search(
        r"^warning: .*history.*\[ignored_input]$", run("predict", path, "--method=eb_ml").stderr, re.M
    )


def flags_of(command):
    return set(re.findall(r"^  (?:-\w, )?--([\w-]+)", run(command, "--help").stdout, re.MULTILINE))


@pytest.mark.parametrize("command", ASKS)
def test_every_option_is_a_flag(command):
    of_fit, left_out = (ModelOptions, "keep_absent") if command == "backtest" else (FitOptions, "baselines")
    options = {*ASKS[command].model_fields, *of_fit.model_fields, *FileOptions.model_fields, *FURTHER_FILES}
    flags = {flag.replace("-", "_") for flag in flags_of(command)}
    assert options - flags - {"shape"} == {left_out}


def test_a_new_option_is_a_flag_of_each_command_that_takes_its_class(tmp_path):
    command = with_made_up_options(tmp_path)

    def said(*arguments):
        done = subprocess.run([*command, *arguments], capture_output=True, text=True)
        return " ".join((done.stdout + done.stderr).split())

    wind = "--wind N Blowing out. Default: 2."
    mascots = "--mascots NAME:VALUE,... By club."
    scouts = "--scouts FILE What the scouts saw."
    made_up = {
        wind,
        mascots,
        scouts,
        "--players-mascots",
        "--innings",
        "--board-innings",
        "--rain / --no-rain",
    }
    for name, expected in (
        ("predict", {wind, mascots, scouts, "--players-mascots", "--innings"}),
        ("board", {wind, mascots, scouts, "--innings", "--board-innings"}),
        ("backtest", {mascots, scouts, "--rain / --no-rain"}),
    ):
        text = said(name, "--help")
        assert {each for each in made_up if each in text} == expected

    board = ("board", LEAGUE, "--method=eb_ml", "--limit=1", "--quiet")
    assert " Sim " in said(*board, "--wind=9", "--innings=9", "--mascots=SEA:2", "--mascots=NYY:0")
    assert "error: --wind: input should be less than or equal to 9" in said(*board, "--wind=10")
    assert "less than or equal to 5" in said(*board, "--board-innings=6")


def test_flags_reach_the_model_and_the_prediction():
    flags = ["--method=eb_ml", "--covariates=", "--through-month=5", "--max-shift=0", "--explain"]
    expected = truetalent.fit(LEAGUE, method="eb_ml", covariates=[], through_month=5)
    assert (
        reply("predict", LEAGUE, *flags)["predictions"]
        == expected.predict(max_shift=0, explain=True)["predictions"]
    )


def test_stdin_other_players_and_an_output_file(tmp_path):
    output = tmp_path / "out.csv"
    call_up = b"Name,AB,H\nAl Ash,12,5"
    assert run("predict", LEAGUE, "--players", "-", "-o", output, input=call_up).stdout == ""
    assert output.read_bytes() == truetalent.fit(LEAGUE).predict(call_up).to_csv()
    assert "the file being read" in run("predict", output, "-o", output).stderr


@pytest.mark.parametrize(
    ("arguments", "text", "message"),
    [
        (["predict", "-"], "Name,AB,H\nAl Ash,10,x", "error: row 2, H: is 'x' in column 3"),
        (["predict", "-"], "Name,AB,H\nAl Ash,9,1\nAl Ash,8,2", "set --repeated-rows separate"),
        (["predict", "missing.csv"], "", "Can't read 'missing.csv'"),
        (["predict", LEAGUE, "--method", "gmelb"], "", "did you mean 'gmleb'"),
        (["predict", LEAGUE, "--level", "90"], "", "error: --level: "),
        (["predict", LEAGUE, "-o", ROOT / "no" / "folder.csv", "-q"], "", "Can't write"),
        (["board", LEAGUE, "--limit", "0"], "", "error: --limit: "),
        (["predict", LEAGUE, "--thresholds", "woba"], "", "error: --thresholds: write each as"),
        (["backtest", "-"], "Name,AB,H\nAl Ash,9,1", "a month column"),
    ],
)
def test_an_error_is_a_message_and_a_failing_exit(arguments, text, message):
    result = run(*arguments, input=text)
    assert (result.exit_code, result.stdout) == (1, "")
    assert message in result.stderr


def test_a_backtest_is_ranked():
    table = run("backtest", LEAGUE, "--models", "naive,eb_ml").stdout
    assert re.findall(r"^(\d)  (\w+)", table, re.MULTILINE) == [("1", "eb_ml"), ("2", "naive")]


def test_the_real_seasons_rank_the_methods_with_history_used():
    models = ["--models", f"{DEFAULT_METHOD},james_stein,naive"]
    results = reply("backtest", data_file("mlb_monthly.csv"), *models)["results"]
    assert [result["rank"] for result in results] == [1, 2, 3]
    alone = [",".join(row.values()) for row in read_rows("mlb_monthly.csv") if row["season"] == "2010"]
    header = ",".join(read_rows("mlb_monthly.csv")[0])
    (without_history,) = truetalent.backtest(
        "\n".join([header, *alone]).encode(), method=DEFAULT_METHOD
    ).results
    with_history = next(season for season in results[0]["seasons"] if season["season"] == 2010)
    assert with_history["scored"] == without_history.scored
    assert with_history["loss"] < without_history.loss


def test_methods_are_listed():
    assert re.findall(r"^\w+", run("methods").stdout, re.MULTILINE) == list(METHODS)


def test_a_terminal_is_shown_progress():
    screen, terminal = pty.openpty()
    arguments = [*TRUETALENT, "backtest", LEAGUE, "--models=naive,eb_ml", "--quiet"]
    shown = b""
    env = os.environ | {"TERM": "xterm"}
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=terminal, env=env) as process:
        os.close(terminal)
        # Reading fails once the command has left the terminal.
        with os.fdopen(screen, "rb", buffering=0) as reader, suppress(OSError):
            while more := reader.read(4096):
                shown += more
        assert b"eb_ml" in process.stdout.read()
    assert re.search(rb"fitted (\d+) of \1\b", shown)


@pytest.mark.parametrize(
    ("command", "unwanted"),
    [
        ([], "pydantic|numpy|scipy|sqlalchemy|fastapi"),
        (["predict"], "scipy|sqlalchemy|fastapi|truetalent.models"),
        (["backtest"], "scipy|sqlalchemy|fastapi|truetalent.models"),
    ],
)
def test_help_has_examples_and_imports_nothing_heavy(command, unwanted):
    arguments = [sys.executable, "-X", "importtime", *TRUETALENT[1:], *command, "--help"]
    done = subprocess.run(arguments, capture_output=True, text=True, check=True)
    assert "Examples:" in done.stdout
    assert "typer" in done.stderr
    assert not re.search(unwanted, done.stderr)


def test_numpy_is_kept_to_one_thread_before_it_loads():
    say = "print(os.environ['OPENBLAS_NUM_THREADS'])"
    watch = f"lambda event, of: event == 'import' and of[0] == 'numpy' and {say}"
    program = f"import os, sys; sys.addaudithook({watch}); from truetalent.cli import app; app()"
    env = {name: value for name, value in os.environ.items() if name != "OPENBLAS_NUM_THREADS"}
    done = subprocess.run(
        [sys.executable, "-c", program, "predict", "-h"], env=env, capture_output=True, check=True
    )
    assert done.stdout.startswith(b"1\n")


def test_an_ascii_terminal_gets_no_traceback():
    example = ROOT / "examples" / "efron_morris_1970.json"
    env = os.environ | {"PYTHONIOENCODING": "ascii"}
    done = subprocess.run([*TRUETALENT, "predict", example], env=env, capture_output=True, check=True)
    assert b"Rodr?guez" in done.stdout


def test_the_simulated_league_is_what_its_script_writes():
    rows = runpy.run_path(str(LEAGUE.with_name("simulate_league.py")))["simulated_rows"]()
    written = [",".join("" if cell is None else str(cell) for cell in row) for row in rows]
    assert LEAGUE.read_text().splitlines()[1:] == written
