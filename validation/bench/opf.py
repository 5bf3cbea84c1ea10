"""Optimal power flow.

Our time is `solve_ms` of a fresh `gridctl run`: stating the problem, solving it, the power flow that checks it and all
result tables. pandapower runs its own networks with its defaults. Ipopt (MUMPS, through CasADi) and HiGHS get the same
problem ready-made, and only their solve is timed. The PGLib cases are those with typical operating conditions.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import partial

from bench import Row, best_ms
from peers import cases, gridctl, optimisers
from peers.opf import SOLVERS, pglib_file
from peers.powerflow import quiet

OTHERS = {"opf.ac": ("Ipopt", optimisers.ipopt), "opf.dc": ("HiGHS", optimisers.highs)}
GOALS = {"opf.ac": "10× pandapower, 2× Ipopt", "opf.dc": "2× pandapower"}


def measure() -> Iterator[Row]:
    """Solve two of pandapower's networks and three of PGLib's."""
    quiet()
    for operation, (peer, state) in OTHERS.items():
        for case in ("case30", "case118", "case300_ieee", "case1354_pegase", "case2869_pegase"):
            from_pglib = "_" in case
            source = pglib_file(f"pglib_opf_{case}") if from_pglib else case
            reports = [gridctl.run(operation, source, tables=["res_objective"]) for _ in range(7)]
            peers, costs = {}, []
            if isinstance(source, str):
                net = cases.load(source)
                peers["pandapower"] = best_ms(partial(SOLVERS[operation], net), 3)
                costs.append(net.res_cost)
            solve = state(optimisers.from_pandapower(net) if isinstance(source, str) else optimisers.from_file(source))
            peers[peer] = best_ms(lambda: costs.append(solve()), 2)  # noqa: B023 - called at once
            if not all(math.isclose(cost, reports[0]["summary"]["objective"], rel_tol=1e-5) for cost in costs):
                raise AssertionError(f"the costs of {operation} on {case} differ: {costs}")
            ours, label = min(report["timing"]["solve_ms"] for report in reports), "PGLib " * from_pglib + case
            yield Row(f"{operation[-2:].upper()} OPF", label, ours, peers, goal=GOALS[operation])
