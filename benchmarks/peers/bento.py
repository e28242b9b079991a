"""BentoML at its best: plain dictionaries in and out, an async route, and no logs or metrics."""

import bentoml
from rule import HEAD, predictions

from truetalent.output.replies import as_records


@bentoml.service(workers=1, metrics={"enabled": False}, logging={"access": {"enabled": False}})
class Predictor:
    @bentoml.api
    async def predict(self, fit: str, players: list[dict], stats: list[str]) -> dict:
        return HEAD | {"notes": [], "predictions": as_records(predictions(players, stats))}
