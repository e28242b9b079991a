"""A copy of the package with made-up entries in it, each added as a developer would add one."""

import shutil
import sys

from tests.data import ROOT

_BY_CLUB = 'Annotated[dict[str, int], written_as_pairs("a club and a count")]'
# The module, the start of a line in it, and what goes under that line.
_ENTRIES = (
    ("options", "class PredictOptions(", '    wind: int = Field(2, le=9, description="Blowing out.")'),
    ("options", "class BacktestOptions(", '    rain: bool = Field(True, description="Count wet games.")'),
    ("board_options", "class FitOptions(", '    innings: int = Field(9, le=9, description="In a game.")'),
    ("board_options", "class BoardOptions(", '    innings: int = Field(0, le=5, description="The fewest.")'),
    ("file_options", "from pydantic", "from truetalent.sides.options import written_as_pairs"),
    ("file_options", "class FileOptions(", f'    mascots: {_BY_CLUB} = Field({{}}, description="By club.")'),
    ("file_options", "FURTHER_FILES = {", '    "scouts": FurtherFile("Scouting", "What the scouts saw."),'),
)


def with_made_up_options(folder):
    return with_entries(folder, [(f"sides/{module}.py", *rest) for module, *rest in _ENTRIES])


def with_entries(folder, entries):
    """The copy's command. Each entry is a file, the start of a line in it, and what goes under that line."""
    service = shutil.copytree(ROOT / "service", folder / "service")
    for shipped in ("migrations", "examples"):
        (folder / shipped).symlink_to(ROOT / shipped)
    for module, opening, entry in entries:
        path = service / "truetalent" / module
        lines = path.read_text("utf-8").splitlines()
        (at,) = (number for number, line in enumerate(lines) if line.startswith(opening))
        lines.insert(at + 1, entry)
        path.write_text("\n".join(lines), "utf-8")
    program = f"import sys; sys.path.insert(0, {str(service)!r}); from truetalent.cli import app; app()"
    return (sys.executable, "-c", program)
