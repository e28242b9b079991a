"""How the default model's constants are derived. `python -m benchmarks.constants` runs it."""
