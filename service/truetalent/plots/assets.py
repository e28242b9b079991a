"""The files that the page and the report are made of, and the policy under which a browser runs them."""

import base64
import hashlib
import html
import re
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from pathlib import Path
from string import Template
from typing import Any

from truetalent.limits import MAX_SEASONS_AHEAD
from truetalent.models.registry import described_methods
from truetalent.output.replies import to_json
from truetalent.plots.form import form_fields
from truetalent.plots.sides import described_sides
from truetalent.sides.clubs import club_names

STATIC = Path(__file__).parents[1] / "static"


def plotly_script() -> Path:
    return Path(str(files("plotly") / "package_data" / "plotly.min.js"))


def document(name: str, title: str, given: Mapping[str, Any], **parts: str) -> str:
    """One of the HTML templates, with `given` in it as JSON for its scripts."""
    given = {
        "sides": described_sides(),
        "clubs": club_names(),
        "mostSeasonsAhead": MAX_SEASONS_AHEAD,
        "methods": described_methods(),
        "fields": form_fields(),
        **given,
    }
    return Template((STATIC / name).read_text("utf-8")).substitute(
        title=html.escape(title),
        # Without a "<", nothing in it can end the element that holds it.
        given=to_json(given).replace(b"<", b"\\u003c").decode(),
        unwanted_styles=_unwanted_styles(),
        **parts,
    )


@cache
def _unwanted_styles() -> str:
    """Plotly writes its maps' styles inline, which the policy forbids, unless their ids are taken."""
    ids = re.findall(rb'document\.getElementById\("([0-9a-f]{64})"\)', plotly_script().read_bytes())
    return "".join(f'<template id="{each.decode()}"></template>' for each in ids)


def policy(scripts: str, styles: str, others: Mapping[str, str]) -> str:
    """A Content-Security-Policy that allows nothing but what is named."""
    # Plotly adds one empty <style>, and fills it through the CSS object model.
    allowed = {"script-src": scripts, "style-src": f"{styles} {digest('')}", **others}
    forbidden = dict.fromkeys(("default-src", "base-uri", "form-action"), "'none'")
    return "; ".join(f"{name} {sources}" for name, sources in (forbidden | allowed).items())


def digest(inline: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(inline.encode()).digest()).decode()}'"
