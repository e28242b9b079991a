"""The default model. docs/hierarchical.md describes it; `rule.py` is the place to start reading."""

from truetalent.models.hierarchical.estimator import HIERARCHICAL

__all__ = ["HIERARCHICAL"]
