"""Time series.

A daily wave of 5% with 1% of noise on each load, on one thread, to 1e-8 p.u. Profiles are in memory on both sides: our
time is `solve_ms` of `gridctl run`, with extremes, violations and losses, and reading the CSV file has its own row.
lightsim2grid starts each step from the last, uses the quicker of KLU with and without fixed pivots, and returns
voltages and currents. power-grid-model returns just node voltages and line loadings, by the quicker of Newton's method
and its current iteration; its linear methods are approximations. Peers must agree with us on each step's lowest
voltage. Only case1354pegase was used to tune the series solver.
"""

from __future__ import annotations

import os
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from unittest import mock

import numpy as np
import pandapower as pp
import pandas as pd
import power_grid_model as pgm

from bench import Row, best_ms
from bench.contingency import AVX2_ONLY, ours, solve_ms
from bench.powerflow import agree, feeder
from peers import cases, gridctl, lightsim
from peers.pgm_balanced import balanced
from peers.powerflow import quiet

STEPS = 960
PEER_STEPS = 192
MESHED = ("case118", "case1354pegase", "case1888rte", "GBnetwork", "case2869pegase", "case9241pegase")


def branching_feeder(buses: int = 5000) -> cases.Net:
    """Return random 20 kV trees of 250 buses on one source, with a load at half of its buses."""
    rng, net = np.random.default_rng(2), pp.create_empty_network()
    ends = pp.create_buses(net, buses, 20.0)[1:]
    heads = ends - (ends - 1) % 250
    starts = np.where(ends == heads, 0, np.maximum(ends - rng.geometric(0.3, len(ends)), heads))
    pp.create_lines_from_parameters(net, starts, ends, rng.uniform(0.05, 0.4, len(ends)), 0.2, 0.12, 250, 0.4)
    power = rng.uniform(0.01, 0.08, len(ends[::2]))
    pp.create_loads(net, ends[::2], power, 0.25 * power)
    pp.create_ext_grid(net, 0, 1.02)
    return net


def factors(net: cases.Net) -> np.ndarray:
    """Return each load's factor at each step, with the digits that the file keeps."""
    wave = 0.95 + 0.05 * np.sin(2 * np.pi * np.arange(STEPS) / 96)
    noise = np.random.default_rng(1).standard_normal((STEPS, len(net.load)))
    return np.asarray(np.round(wave[:, None] * (1 + 0.01 * noise), 4))


def lightsim_ms(net: cases.Net, scale: np.ndarray, lowest: pd.Series) -> float:
    """Time the first steps, scaled to all."""
    scale, times = scale[:PEER_STEPS], []
    level = scale.mean(axis=1, keepdims=True)
    for algorithm in lightsim.NEWTON:
        solved = lightsim.solve(net, algorithm)
        injections = (
            level * [gen.target_p_mw for gen in solved.grid.get_generators()],
            level * [gen.target_p_mw for gen in solved.grid.get_static_generators()],
            scale * [load.target_p_mw for load in solved.grid.get_loads()],
            scale * [load.target_q_mvar for load in solved.grid.get_loads()],
        )
        agree("lightsim2grid", lowest[:PEER_STEPS], np.abs(solved.series(injections).get_voltages()).min(axis=1))
        times.append(best_ms(partial(solved.series, injections), 2))
    return min(times) * STEPS / PEER_STEPS


def power_grid_model_ms(net: cases.Net, scale: np.ndarray, lowest: pd.Series) -> float:
    """Time a batch update of a model that is already built."""
    model, load = pgm.PowerGridModel(balanced(net)), pgm.ComponentType.sym_load
    watts = {
        "p_specified": scale * net.load.p_mw.to_numpy() * 1e6,
        "q_specified": scale * net.load.q_mvar.to_numpy() * 1e6,
    }

    def run(method: str) -> np.ndarray:
        results = model.calculate_power_flow(
            calculation_method=method,
            error_tolerance=1e-8,
            update_data={load: watts},
            output_component_types={pgm.ComponentType.node: ["u_pu"], pgm.ComponentType.line: ["loading"]},
            threading=-1,
        )
        return np.asarray(results[pgm.ComponentType.node]["u_pu"])

    agree("power-grid-model", lowest, run("iterative_current").min(axis=1))
    return min(best_ms(partial(run, method), 2) for method in ("newton_raphson", "iterative_current"))


def rows(label: str, net: cases.Net, name: str, folder: Path) -> Iterator[Row]:
    """Solve one network's profile. Generators follow the mean of the loads' factors."""
    scale = factors(net)
    profile, level = pd.DataFrame(scale).set_axis([f"load.{i}" for i in net.load.index], axis=1), scale.mean(axis=1)
    profile["gen"] = level
    for index in net.sgen.index:  # lightsim2grid keeps their reactive power
        profile[f"sgen.{index}.p_mw"] = level * net.sgen.p_mw[index]
    profile.to_csv(folder / "profile.csv", index=False, float_format="%.10g")
    run = partial(ours, "timeseries.ac", name, {"profile": str(folder / "profile.csv")}, "res_step")
    report = run()
    lowest = gridctl.frame(report, "res_step").min_vm_pu
    peers, goal = {"lightsim2grid": lightsim_ms(net, scale, lowest)}, "20×" if len(net.bus) >= 1000 else ""
    if label not in MESHED:
        peers["power-grid-model"], goal = power_grid_model_ms(net, scale, lowest), "5×"
    yield Row(f"{STEPS} steps", label, solve_ms(report), peers, goal=goal)
    if goal:
        with mock.patch.dict(os.environ, AVX2_ONLY):
            yield Row(f"{STEPS} steps, AVX2 only", label, solve_ms(run()), peers, goal=goal)
    if label == MESHED[1]:
        read = best_ms(partial(pd.read_csv, folder / "profile.csv"), 3)
        yield Row("Loading the network and that profile", label, report["timing"]["load_ms"], {"pandas": read})


def measure() -> Iterator[Row]:
    """Run transmission networks from three sources, and two feeders."""
    quiet()
    with tempfile.TemporaryDirectory() as folder:
        for case in MESHED:
            yield from rows(case, cases.load(case), case, Path(folder))
        for label, net in (("1,600-bus feeder", feeder()), ("5,000-bus branching feeder", branching_feeder())):
            with gridctl.saved(net) as name:
                yield from rows(label, net, name, Path(folder))
