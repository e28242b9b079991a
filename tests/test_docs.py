"""The manual, followed as a reader would. A `text` block is what the example before it prints."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from typing import get_args

import pytest

from tests.data import ROOT, unavailable
from truetalent.sides.board_options import BoardOptions, FitOptions
from truetalent.sides.file_options import FileOptions
from truetalent.sides.notes import Code
from truetalent.sides.options import BacktestOptions, CompareOptions

MANUAL = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
WITH_EXAMPLES = (
    "README.md",
    *(
        f"docs/{name}.md"
        for name in ("prediction", "week", "python", "command", "files", "value", "pitchers")
    ),
)
BLOCK = re.compile(r"^```(\w+)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def read(page):
    return (ROOT / page).read_text(encoding="utf-8")


@pytest.mark.parametrize("page", WITH_EXAMPLES)
def test_the_examples_run_and_print_what_is_shown(page, server, tmp_path, monkeypatch, capsys):
    if not (shutil.which("curl") and shutil.which("bash")):
        unavailable("the examples need bash and curl")
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    names, printed = {}, []
    for language, block in BLOCK.findall(read(page).replace("http://127.0.0.1:8000", server.url)):
        if language == "python":
            exec(compile(block, page, "exec"), names)
            printed.append(capsys.readouterr().out)
        elif language == "sh":
            done = subprocess.run(["bash", "-eo", "pipefail", "-c", block], capture_output=True, text=True)
            assert done.returncode == 0, f"{block}\n{done.stdout}\n{done.stderr}"
            assert '"type": "about:blank"' not in done.stdout, f"{block}\n{done.stdout}"
            printed.append(done.stdout)
        elif language == "text":
            assert block == printed[-1], f"{page} should show:\n{printed[-1]}"
    assert re.search(r"\.\d{3}", "".join(printed))


def test_the_worked_prediction_quotes_its_own_output():
    text = read("docs/prediction.md")
    shown = "".join(block for language, block in BLOCK.findall(text) if language == "text")
    quoted = re.findall(r"\.\d{3}", BLOCK.sub("", text))
    assert quoted
    assert [figure for figure in quoted if figure not in shown] == []


def test_every_link_leads_to_a_file_and_its_heading():
    for page in (*MANUAL, ROOT / "CHANGELOG.md", ROOT / "examples/README.md"):
        for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", read(page)):
            target = page.parent / path if path else page
            assert target.is_file(), f"{page.name}: {path}"
            if anchor:
                headings = re.findall(r"^#+ (.*)", read(target).lower(), re.MULTILINE)
                anchors = [re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings]
                assert anchor in anchors, f"{page.name}: {path}#{anchor}"


def test_every_option_and_warning_is_in_the_reference():
    reference = read("docs/api.md") + read("docs/files.md")
    groups = FitOptions, BoardOptions, CompareOptions, BacktestOptions, FileOptions
    names = {*get_args(Code), *(name for options in groups for name in options.model_fields)}
    assert [name for name in names if f"`{name}`" not in reference] == []
