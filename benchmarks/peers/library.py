"""Print the median time of a fit and a prediction, by whichever release is on the path.

It reads JSON with `players`, and the options of `fit` and of `predict`.
"""

import json
import statistics
import sys
import time

import truetalent

SECONDS, FEWEST_RUNS = 0.6, 5

work, times = json.load(sys.stdin), []
while sum(times[1:]) < SECONDS or len(times) <= FEWEST_RUNS:
    began = time.perf_counter()
    truetalent.fit(work["players"], **work["fit"]).predict(**work["predict"])
    times.append(time.perf_counter() - began)
print(statistics.median(times[1:]))
