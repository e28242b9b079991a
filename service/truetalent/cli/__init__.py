"""The `truetalent` command. Nothing heavy is imported until a command runs, so that --help is instant."""

from collections.abc import Callable
from typing import Annotated

import typer

import truetalent
from truetalent.cli import board, local, service
from truetalent.cli.messages import reporting_errors

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)


def _show_version(asked: bool) -> None:
    if asked:
        typer.echo(f"truetalent {truetalent.__version__}")
        raise typer.Exit


@app.callback()
def main(
    version: Annotated[
        bool | None, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = None,
) -> None:
    """Empirical Bayes predictions of rest-of-season batting lines.

    \b
    Examples:
      truetalent predict batting.csv
      truetalent compare batting.csv "Luis Arraez" "Bo Bichette" --stat woba
      truetalent backtest monthly.csv
      truetalent serve
    """


_COMMANDS: list[Callable[..., None]] = [
    local.predict,
    board.board,
    board.trajectory,
    local.compare,
    local.backtest,
    local.methods,
    service.serve,
    service.worker,
    service.migrate,
    service.backup,
]
for command in _COMMANDS:
    app.command()(reporting_errors(command))
