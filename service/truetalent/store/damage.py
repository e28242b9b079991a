"""Damage that the database itself does not notice: what we stored no longer reads."""

from typing import Any

import orjson


class DamagedError(Exception):
    pass


def stored_json(data: bytes | str) -> Any:
    try:
        return orjson.loads(data)
    except orjson.JSONDecodeError:
        raise DamagedError from None
