"""Short circuits and three-phase time series.

Faults are at every bus, on one thread: `solve_ms` of `gridctl run`, against pandapower's `calc_sc` and one batch of
power-grid-model that gives only the fault currents. "Feeders" are seeded 20 kV networks with a tie for every fifty
buses. A series scales each load by a profile of its own and finds every phase voltage and line loading, to 1e-8.
power-grid-model's `linear_current` does one iteration, so it is an approximation; it is timed all the same.
"""

from __future__ import annotations

import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandapower as pp
import pandas as pd
from pandapower.shortcircuit import calc_sc
from power_grid_model import PowerGridModel, initialize_array

from bench import Row, best_ms, peak_mb
from peers import cases, fault_networks, gridctl, pgm
from peers.differential_faults import SHORT_CIRCUIT


def feeders(buses: int) -> cases.Net:
    """Return a weakly meshed network with a single-phase load at every bus."""
    rng, net = np.random.default_rng(buses), pp.create_empty_network()
    pp.create_buses(net, buses, 20)
    pp.create_ext_grid(net, 0, s_sc_max_mva=1e5)
    ends = np.arange(1, buses)
    starts = np.where(ends % 200 == 1, 0, np.maximum(ends - rng.integers(1, 8, buses - 1), 0))
    ties = rng.integers(1, buses - 60, buses // 50)
    starts, ends = np.r_[starts, ties], np.r_[ends, ties + rng.integers(20, 60, len(ties))]
    pp.create_lines_from_parameters(net, starts, ends, rng.uniform(0.05, 0.3, len(ends)), 0.2, 0.12, 250, 0.3)
    pp.create_asymmetric_load(net, 1)
    loads = net.asymmetric_load.loc[[0] * (buses - 1)].reset_index(drop=True).assign(bus=np.arange(1, buses))
    for at, phase in enumerate("abc"):
        loads[f"p_{phase}_mw"] = np.where(loads.bus % 3 == at, rng.uniform(0.005, 0.04, len(loads)), 0)
        loads[f"q_{phase}_mvar"] = loads[f"p_{phase}_mw"] / 3
    net.asymmetric_load = loads
    return fault_networks.complete(net)


def ours(operation: str, path: str, options: dict[str, Any], table: str) -> tuple[float, pd.DataFrame]:
    """Return our best time and one table."""
    reports = [gridctl.run(operation, path, options, [table]) for _ in range(5)]
    return min(report["timing"]["solve_ms"] for report in reports), gridctl.frame(reports[0], table)


def faults(label: str, net: cases.Net, options: dict[str, Any], plain: bool) -> Row:
    """Time one kind of fault at every bus."""
    with gridctl.saved(net) as path:
        time, table = ours(SHORT_CIRCUIT, path, options, "res_bus_sc")
    ways = [partial(calc_sc, net, inverse_y=dense, **options) for dense in (True, False)]
    peers = {"pandapower": min(best_ms(way, 2) for way in ways)}
    np.testing.assert_allclose(table.ikss_ka, net.res_bus_sc.ikss_ka, rtol=1e-6)
    if plain:
        solve = partial(pgm.solve_faults, pgm.convert(net, faults=True), options["fault"], ["fault"])
        peers["power-grid-model"] = best_ms(solve, 1)
    job = f"{options['fault']} fault at every bus" + (", with ip and Ith" if options.get("ip") else "")
    return Row(job, label, time, peers, goal="20×")


def series(label: str, net: cases.Net, steps: int) -> Row:
    """Time a series in which each load follows a daily curve with noise."""
    rng, loads = np.random.default_rng(0), net.asymmetric_load
    day = 1 + 0.5 * np.sin(np.linspace(0, 2 * np.pi, steps))
    factors = (day[:, None] * rng.uniform(0.5, 1.5, (steps, len(loads)))).round(4)
    with gridctl.saved(net) as path, tempfile.TemporaryDirectory() as folder:
        profile = Path(folder, "profile.csv")
        pd.DataFrame(factors, columns=[f"asymmetric_load.{index}" for index in loads.index]).to_csv(profile)
        time, table = ours("timeseries.three_phase", path, {"profile": str(profile)}, "res_step")

    data = pgm.convert(net, faults=False)
    update = initialize_array("update", "asym_load", factors.shape)
    update["id"] = data["asym_load"]["id"]
    for field in ("p_specified", "q_specified"):
        update[field] = data["asym_load"][field] * factors[:, :, None]

    def solve(method: str) -> Any:
        return PowerGridModel(data).calculate_power_flow(
            symmetric=False,
            calculation_method=method,
            update_data={"asym_load": update},
            output_component_types={"node": ["u_pu"], "line": ["loading"]},
            threading=-1,
        )

    # Its source sits behind an impedance in the positive sequence too, which is small here.
    np.testing.assert_allclose(table.min_vm_pu, solve("iterative_current")["node"]["u_pu"].min(axis=(1, 2)), atol=3e-4)
    methods = ("iterative_current", "linear_current", "newton_raphson")
    peers = {f"power-grid-model {method}": best_ms(partial(solve, method), 2) for method in methods}
    return Row(f"Three-phase series, {steps} steps", label, time, peers, goal="2×")


def measure() -> Iterator[Row]:
    """Time faults and series, and weigh the largest fault study."""
    small = feeders(1000)
    yield faults("feeders, 1,000 buses", small, {"fault": "3ph"}, plain=True)
    yield faults("feeders, 1,000 buses", small, {"fault": "1ph"}, plain=True)
    yield faults("feeders, 2,000 buses", feeders(2000), {"fault": "3ph"}, plain=True)
    grid = fault_networks.complete(cases.load("case1354pegase"))
    yield faults("case1354pegase", grid, {"fault": "3ph", "ip": True, "ith": True}, plain=False)
    european = cases.load("ieee_european_lv_asymmetric")
    european.trafo["mag0_percent"] = 1e14  # the peer's transformer has no zero-sequence core
    yield series("European LV feeder", european, 1440)
    yield series("feeders, 1,000 buses", small, 672)
    with gridctl.saved(feeders(10000)) as path:
        command = [str(gridctl.BIN / "gridctl"), "run", SHORT_CIRCUIT, path, "--format=json"]
        command += ["--option=fault=1ph", "--option=ip=true", "--option=ith=true"]
        mb = peak_mb(command)
    yield Row("Peak memory, 1ph fault at every bus", "feeders, 10,000 buses", mb, unit="MB", goal="under 200")
