"""The `truetalent` command. Nothing heavy is imported until a command is named, so that --help is instant."""

import atexit
import os
from collections.abc import Callable
from inspect import signature
from typing import Annotated, Any

import typer
from typer.core import TyperGroup
from typer.main import get_command

import truetalent
from truetalent import garbage
from truetalent.cli import board, local, service
from truetalent.cli.messages import reporting_errors

_COMMANDS: dict[str, Callable[..., None]] = {
    command.__name__: command
    for command in (
        local.predict,
        board.board,
        board.trajectory,
        local.compare,
        local.trade,
        local.backtest,
        local.methods,
        service.serve,
        service.worker,
        service.migrate,
        service.backup,
    )
}


class _Commands(TyperGroup):
    """Lists the commands by their docstrings alone, and makes the flags of only the one that is named."""

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        name, _, rest = super().resolve_command(ctx, args)
        # Before numpy loads. Its threads only slow sums this small, and spin while other processes wait.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        garbage.collect_seldom()
        command = _COMMANDS[str(name)]
        if "given" in signature(command).parameters:
            from truetalent.cli.flags import with_flags

            command = with_flags(command)
            # These leave nothing open, and a last collection would add a tenth to their time.
            atexit.register(garbage.keep_all_so_far)
        alone = typer.Typer(add_completion=False, rich_markup_mode=None)
        alone.command(name)(reporting_errors(command))
        return name, get_command(alone), rest


app = typer.Typer(
    cls=_Commands,
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)
for name, command in _COMMANDS.items():
    app.command(name, help=command.__doc__)(lambda: None)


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
