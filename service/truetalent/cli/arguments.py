"""What several commands take that is the command's own, and no option of the library's."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

File = Annotated[
    str,
    Argument(metavar="FILE", help="Delimited text, xlsx or xls, a request's body as .json, or - for stdin."),
]
Format = Annotated[
    Literal["table", "csv", "json"] | None,
    Option("--format", help="Default: table, or what the name given to --output ends with."),
]
Output = Annotated[Path | None, Option("--output", "-o", help="Write to this file and not to stdout.")]
Report = Annotated[
    Path | None,
    Option(metavar="OUT.html", help="Also write the table and plots as one file, to open or mail."),
]
Quiet = Annotated[bool, Option("--quiet", "-q", help="Print no notes.")]
