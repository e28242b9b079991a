"""Logs as one JSON object a line, on stderr."""

import logging
import os
import sys
import traceback
from contextlib import suppress
from datetime import UTC, datetime
from threading import RLock
from typing import Any

import orjson

_logger = logging.getLogger("truetalent")
# A long line reaches a pipe in pieces, and another thread's must not come between them.
_writing = RLock()


def log(
    message: str, *, level: int = logging.INFO, error: BaseException | None = None, **fields: Any
) -> None:
    """Ours never go to a handler, which might print an error's message."""
    if _logger.isEnabledFor(level):
        _write(level, message, error, fields)


class _JsonLines(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        # A database error's later lines can quote the row that it failed on.
        message = record.getMessage().partition("\n")[0].encode(errors="replace").decode()
        error = record.exc_info[1] if record.exc_info else None
        _write(record.levelno, message, error, {"logger": record.name})


def _write(level: int, message: str, error: BaseException | None, fields: dict[str, Any]) -> None:
    entry = {
        "time": datetime.now(UTC),
        "level": logging.getLevelName(level).lower(),
        "process": os.getpid(),
        "message": message,
        **fields,
    }
    if error is not None:
        # The type and the place but not the message, which may quote players' data.
        frames = traceback.extract_tb(error.__traceback__)
        entry["exception"] = type(error).__name__
        entry["traceback"] = [f"{frame.filename}:{frame.lineno} {frame.name}" for frame in frames]
    line = orjson.dumps(entry, option=orjson.OPT_APPEND_NEWLINE)
    # A full disk or a closed pipe loses the line, not the request.
    with _writing, suppress(OSError):
        os.write(sys.stderr.fileno(), line)


def configure_logs(level: str) -> None:
    """Set our level, and have the libraries' warnings and errors written in the same form."""
    handler = _JsonLines()
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.captureWarnings(True)
    _logger.setLevel(level.upper())
    # DBOS writes to the console in a format of its own unless it finds a handler.
    logging.getLogger("dbos").handlers = [handler]
    logging.getLogger("dbos").propagate = False
