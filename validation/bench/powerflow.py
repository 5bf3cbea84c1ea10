"""One power flow.

From a loaded network to its results, with nothing kept from an earlier run. We build the circuit, order it, solve
from DC angles and fill every result table. "Fresh process" is `solve_ms` of `gridctl run`, page faults included;
"running process" is the same work in a process that has done it before, which is how the peers are timed in both rows.
lightsim2grid uses KLU, is reset before each run and gets the quicker of a flat start and its own DC start.
power-grid-model builds its model and runs the quicker of Newton's method and its current iteration; it has no
generators that hold a voltage, so it runs only the feeder. pandapower uses numba. All stop at 1e-8 p.u.
In the warm rows both sides keep their ordering, are given DC angles and return voltages and branch flows, and
lightsim2grid gets the quicker of KLU with and without fixed pivots.
"""

from __future__ import annotations

import re
import subprocess
from collections.abc import Iterator
from functools import partial

import numpy as np
import pandapower as pp
import power_grid_model as pgm
from lightsim2grid.algorithm import AlgorithmType
from lightsim2grid.network import init_from_pandapower

from bench import Row, best_ms
from peers import cases, gridctl
from peers import lightsim as batches
from peers.pgm_balanced import balanced
from peers.powerflow import quiet

ROUNDS = 15
FEEDER_BUSES = 1600


def feeder() -> cases.Net:
    """Return 20 chains of 10 kV cable from one source, with a load at each bus."""
    rng, net = np.random.default_rng(1), pp.create_empty_network()
    ends = pp.create_buses(net, FEEDER_BUSES + 1, 10.0)[1:]
    starts = np.where((ends - 1) % (FEEDER_BUSES // 20) == 0, 0, ends - 1)
    pp.create_lines_from_parameters(net, starts, ends, rng.uniform(0.1, 0.3, FEEDER_BUSES), 0.125, 0.1, 300, 0.4)
    power = rng.uniform(0.015, 0.045, FEEDER_BUSES)
    pp.create_loads(net, ends, power, 0.3 * power)
    pp.create_ext_grid(net, 0, 1.03)
    return net


def agree(name: str, ours: object, theirs: object) -> None:
    """Refuse to compare times for different answers."""
    if not np.allclose(np.asarray(ours, dtype=float), np.asarray(theirs, dtype=float), rtol=0, atol=1e-5):
        raise AssertionError(f"{name} finds other voltages")


def lightsim(net: cases.Net, method: str, buses: cases.Net) -> float:
    """Time lightsim2grid, and check it against our res_bus."""
    grid = init_from_pandapower(net, pp_orig_file="pandapower_v3")
    flat, tolerance = np.ones(len(net.bus), dtype=complex), 1e-8 * net.sn_mva
    grid.change_algorithm(AlgorithmType.NRSing_KLU)
    grid.change_algorithm(AlgorithmType.DC_KLU)

    def run(*, dc: bool, ac: bool) -> np.ndarray:
        grid.tell_solver_need_reset()
        start = grid.dc_pf(flat, 1, tolerance) if dc else flat
        return np.asarray(grid.ac_pf(start, 20, tolerance) if ac else start)

    if method == "dc":
        angles = np.angle(run(dc=True, ac=False) / np.exp(1j * np.radians(buses.va_degree.to_numpy())))
        agree("lightsim2grid", angles - angles[0], 0)
        return best_ms(partial(run, dc=True, ac=False), ROUNDS)
    agree("lightsim2grid", buses.vm_pu, np.abs(run(dc=True, ac=True)))
    starts = [partial(run, dc=dc, ac=True) for dc in (True, False)]
    return min(best_ms(start, ROUNDS) for start in starts if len(start()))


def power_grid_model(net: cases.Net, buses: cases.Net) -> float:
    """Time power-grid-model, and check it against our res_bus."""
    data = balanced(net)

    def run(method: str) -> np.ndarray:
        results = pgm.PowerGridModel(data).calculate_power_flow(calculation_method=method, error_tolerance=1e-8)
        return np.asarray(results[pgm.ComponentType.node]["u_pu"])

    agree("power-grid-model", buses.vm_pu, run("newton_raphson"))
    return min(best_ms(partial(run, method), ROUNDS) for method in ("newton_raphson", "iterative_current"))


def lightsim_warm(net: cases.Net) -> float:
    """Time lightsim2grid on a model that it has solved before."""
    models = [batches.solve(net, algorithm) for algorithm in batches.NEWTON]
    return min(best_ms(partial(m.grid.ac_pf, m.start, batches.ITERATIONS, m.tolerance), ROUNDS) for m in models)


def in_running_process() -> dict[tuple[str, str], float]:
    """Time our studies as the peers' are timed, by method and case."""
    command = "go test -run ^$ -bench Study|Warm -benchtime 50x -cpu 1 ./authorities/grid/internal/powerflow"
    output = subprocess.check_output(command.split(), cwd=gridctl.ROOT, text=True)
    return {
        (method, case): float(ms) for method, case, ms in re.findall(r"\.(ac|dc|warm)/(\w+).*\s(\S+) best-ms", output)
    }


def measure() -> Iterator[Row]:
    """Solve transmission networks of four sizes, and a feeder."""
    quiet()
    running = in_running_process()
    for case in ("case118", "case1354pegase", "case2869pegase", "case9241pegase", "feeder"):
        net = feeder() if case == "feeder" else cases.load(case)
        with gridctl.saved(net if case == "feeder" else case) as name:
            for method, solve in (("ac", partial(pp.runpp, lightsim2grid=False)), ("dc", pp.rundcpp)):
                reports = [gridctl.run(f"powerflow.{method}", name, tables=["res_bus"]) for _ in range(ROUNDS)]
                buses = gridctl.frame(reports[0], "res_bus")
                peers = {"lightsim2grid": lightsim(net, method, buses), "pandapower": best_ms(partial(solve, net), 4)}
                agree("pandapower", buses.va_degree, net.res_bus.va_degree)
                if case == "feeder" and method == "ac":
                    peers["power-grid-model"] = power_grid_model(net, buses)
                goal = "4×" if (case, method) == ("case9241pegase", "ac") else ""
                label = f"{FEEDER_BUSES:,}-bus feeder" if case == "feeder" else case
                ours = min(report["timing"]["solve_ms"] for report in reports)
                yield Row(f"{method.upper()} power flow, fresh process", label, ours, peers, goal=goal)
                if (method, case) in running:
                    yield Row(f"{method.upper()} power flow, running process", label, running[method, case], peers)
        if ("warm", case) in running:
            warm = {"lightsim2grid": lightsim_warm(net)}
            yield Row("AC power flow, warm", case, running["warm", case], warm, goal="4×")
