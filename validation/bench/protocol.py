"""Opening, editing and reading.

Wall-clock time from request to response in a running `gridctl serve`, with every file that the call stores synced to
disk. Each opening is the first in its process and each edit is new. The peer does the same in memory: pandapower
loads the case, or copies the network and scales its loads.
"""

from __future__ import annotations

import copy
import itertools
import math
from collections.abc import Iterator
from functools import partial

import pandapower
import pandas as pd

from bench import Row, best_ms
from peers import cases
from peers.authority import Call, serving

CASE = "case9241pegase"
ROUNDS = 15


def opening_ms() -> float:
    """Time the first opening in an authority that has started."""
    with serving() as call:
        call("model.list")
        return best_ms(partial(call, "context.open", model_id=CASE), 1)


def scale_loads(call: Call, context: str, factors: Iterator[float]) -> None:
    """Derive a revision that has not been stored before."""
    patch = {"operation": "scale", "kind": "load", "selector": {"where": {}}, "fields": ["p_mw", "q_mvar"]}
    call("model.revision.derive", context_ref=context, patches=[patch | {"factor": next(factors)}])


def measure() -> Iterator[Row]:
    """Time the calls that surround every study, on the largest registered network."""
    ours = min(opening_ms() for _ in range(ROUNDS))
    yield Row("Open a network", CASE, ours, {"pandapower": best_ms(partial(cases.load, CASE), 2)}, goal="under 40 ms")
    net = cases.load(CASE)

    def peer_scale() -> None:
        copy.deepcopy(net).load[["p_mw", "q_mvar"]] *= 1.01

    def peer_rank() -> pd.Series[float]:
        loadings: pd.Series[float] = pd.concat([net.res_line.loading_percent, net.res_trafo.loading_percent])
        return loadings.nlargest(10)

    with serving() as call:
        context = call("context.open", model_id=CASE)["context_ref"]
        ours = best_ms(partial(scale_loads, call, context, itertools.count(1.01, 0.001)), ROUNDS)
        yield Row("Derive a revision", CASE, ours, {"pandapower": best_ms(peer_scale)}, goal="under 10 ms")
        result = call("analysis.powerflow.ac.run", context_ref=context)["result_ref"]
        rank = partial(
            call, "result.branches.rank", result_ref=result, metric="loading_percent", direction="descending", limit=10
        )
        pandapower.runpp(net, numba=False)
        for branch, loading in zip(rank()["branches"], peer_rank(), strict=True):
            if not math.isclose(branch["metric_value"], loading, rel_tol=1e-6):
                raise AssertionError(f"the rankings of {CASE} differ")
        yield Row("Verify a stored result and rank it", CASE, best_ms(rank, ROUNDS), goal="under 10 ms")
