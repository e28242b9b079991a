"""Derived numbers as files that can be read, and compared from one derivation to the next."""

import json
from pathlib import Path


def write(path: Path, numbers: dict) -> None:
    """A line for each name of the first two levels."""

    def entry(name: str, value: object) -> str:
        if not isinstance(value, dict) or not any(isinstance(each, dict | list) for each in value.values()):
            return f"{json.dumps(name)}: {json.dumps(value)}"
        inner = ",\n".join(f" {json.dumps(key)}: {json.dumps(each)}" for key, each in value.items())
        return f"{json.dumps(name)}: {{\n{inner}\n}}"

    path.write_text("{\n" + ",\n".join(entry(name, value) for name, value in numbers.items()) + "\n}\n")
