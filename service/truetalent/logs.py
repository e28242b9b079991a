"""Logs as one JSON object a line, on stderr."""

import logging
import os
import sys
import traceback
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

import orjson

_logger = logging.getLogger("truetalent")


def log(
    message: str, *, level: int = logging.INFO, error: BaseException | None = None, **fields: Any
) -> None:
    _logger.log(level, message, exc_info=error, extra={"fields": fields})


class _JsonLines(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        entry = {
            "time": datetime.now(UTC),
            "level": record.levelname.lower(),
            "process": record.process,
            # A database error's later lines can quote the row that it failed on.
            "message": record.getMessage().partition("\n")[0].encode(errors="replace").decode(),
            **getattr(record, "fields", {"logger": record.name}),
        }
        if record.exc_info and (error := record.exc_info[1]):
            # The type and the place but not the message, which may quote players' data.
            frames = traceback.extract_tb(error.__traceback__)
            entry["exception"] = type(error).__name__
            entry["traceback"] = [f"{frame.filename}:{frame.lineno} {frame.name}" for frame in frames]
        # A full disk or a closed pipe loses the line, not the request.
        with suppress(OSError):
            os.write(sys.stderr.fileno(), orjson.dumps(entry, option=orjson.OPT_APPEND_NEWLINE))


# Ours never reach another handler, which would print an error's message.
_logger.addHandler(_JsonLines())
_logger.propagate = False


def configure_logs(level: str) -> None:
    """Set our level, and have the libraries' warnings and errors written in the same form."""
    handler = _JsonLines()
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.captureWarnings(True)
    _logger.setLevel(level.upper())
    # DBOS writes to the console in a format of its own unless it finds a handler.
    logging.getLogger("dbos").handlers = [handler]
    logging.getLogger("dbos").propagate = False
