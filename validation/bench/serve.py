"""Serving.

The median time of a call to `capstone serve`, for one Python client on a kept loopback connection. Each reply comes
after its evidence is sealed and synced to disk. A new result is of a revision that the run has not solved before.
"""

from __future__ import annotations

import math
import statistics
import tempfile
import time
from collections.abc import Iterator

from bench import Row
from peers.served import Client, capstone, listening

CASE = "case39"
LOSSES_MW = 43.641126  # pandapower 3.4.0
ROUNDS = 300
FLOW = "analysis.powerflow.ac.run"


def median_ms(client: Client, tool: str, calls: list[dict[str, str]]) -> float:
    """Return the median time of some calls."""
    times = []
    for arguments in calls:
        started = time.perf_counter()
        client.call(tool, **arguments)
        times.append(time.perf_counter() - started)
    return 1000 * statistics.median(times)


def scaled(client: Client, context: str, factor: float) -> str:
    """Return the context of a revision with other loads."""
    patch = {"operation": "scale", "kind": "load", "selector": {"where": {}}, "fields": ["p_mw"], "factor": factor}
    return str(client.call("model.revision.derive", context_ref=context, patches=[patch])["result"]["context_ref"])


def measure() -> Iterator[Row]:
    """Time a warm power flow and a whole question."""
    with tempfile.TemporaryDirectory() as folder:
        with listening(folder) as url:
            client = Client(url)
            context = client.call("context.open", model_id=CASE)["result"]["context_ref"]
            losses = client.call(FLOW, context_ref=context)["result"]["summary"]["total_active_loss_mw"]
            if not math.isclose(losses, LOSSES_MW, rel_tol=1e-6):
                raise AssertionError(f"the losses of {CASE} are {losses}")
            repeated = median_ms(client, FLOW, [{"context_ref": context}] * ROUNDS)
            revisions = [{"context_ref": scaled(client, context, 1 - step / 10_000)} for step in range(1, ROUNDS)]
            fresh = median_ms(client, FLOW, revisions)
            asked = median_ms(client, "ask", [{"question": f"What are the losses of {CASE}?"}] * 100)
        capstone(folder, "verify", f"runs/{client.run_id}")
    yield Row("Power flow over HTTP, repeated", CASE, repeated, goal="under 5 ms")
    yield Row("Power flow over HTTP, a new result", CASE, fresh, goal="under 5 ms")
    yield Row("An offline question over HTTP", CASE, asked)
