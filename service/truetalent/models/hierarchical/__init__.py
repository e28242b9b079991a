"""The default model. docs/hierarchical.md describes it; start at `chain.py` and `talent.py`."""
