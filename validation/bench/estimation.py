"""State estimation.

From a loaded network with its measurements to the result tables, from a flat start to a step of 1e-6 p.u. Our time is
`solve_ms` of a fresh `gridctl run`, and includes the observability check. The peers are timed in a running process.
power-grid-model builds its model and uses Newton's method; it runs the feeder, which has only lines and loads.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from pandapower.estimation import estimate

from bench import Row, best_ms
from bench.powerflow import FEEDER_BUSES, ROUNDS, agree, feeder
from peers import cases, estimation, gridctl
from peers.powerflow import quiet


def measure() -> Iterator[Row]:
    """Estimate two transmission networks from flows, and a feeder from flows and injections."""
    quiet()
    for case in ("case118", "case1354pegase", "feeder"):
        if case == "feeder":
            net = estimation.measure(feeder(), "v injection flow", 0.001)
        else:
            net = estimation.measure(cases.load(case), "v both-ends", 1)
        with gridctl.saved(net) as name:
            reports = [gridctl.run("state_estimation.estimate", name, tables=["res_bus_est"]) for _ in range(ROUNDS)]
        ours, vm = (
            min(report["timing"]["solve_ms"] for report in reports),
            gridctl.frame(reports[0], "res_bus_est").vm_pu,
        )
        label = f"{FEEDER_BUSES:,}-bus feeder" if case == "feeder" else case
        label += f", {len(net.measurement):,} measurements"
        peers = {"pandapower": best_ms(partial(estimate, net), 2)}
        agree("pandapower", vm, net.res_bus_est.vm_pu)
        if case == "feeder":
            run = estimation.power_grid_model(net, 1e-6)
            agree("power-grid-model", vm, run()["u_pu"])
            peers["power-grid-model"] = best_ms(run, ROUNDS)
        yield Row("Weighted least squares", label, ours, peers, goal="2×" if case == "feeder" else "20×")
