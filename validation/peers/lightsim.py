"""Drive lightsim2grid's batches with its fastest settings."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandapower as pp
from lightsim2grid.algorithm import ReactiveLimits
from lightsim2grid.lightsim2grid_cpp import ContingencyAnalysisCPP, TimeSeriesCPP
from lightsim2grid.network import init_from_pandapower

from peers.cases import Net

# Its Newton method with KLU, with fixed pivots and without. Which is quicker depends on the network.
NEWTON = ("NRSing_KLUStaticPivot", "NRSing_KLU")
WITH_LIMITS = ("NROuter_KLUStaticPivot", "NROuter_KLU")
DC = ("DC_KLU",)
ITERATIONS = 20


@dataclass
class Solved:
    """A converted network, and its base case by one algorithm."""

    grid: Any
    algorithm: str
    tolerance: float  # in MVA
    start: np.ndarray
    voltages: np.ndarray

    def outages(self, branches: list[int]) -> Any:
        """Solve the loss of each branch, lines first, for what stays supplied, and compute the currents."""
        analysis = ContingencyAnalysisCPP(self.grid)
        analysis.change_algorithm(self.algorithm)
        analysis.handle_disconnected_grid = True
        analysis.add_multiple_n1(branches)
        analysis.compute(self.voltages, ITERATIONS, self.tolerance)
        analysis.compute_flows()
        return analysis

    def series(self, injections: tuple[np.ndarray, ...]) -> Any:
        """Solve each row of generator, static generator and load powers, and compute the currents."""
        series = TimeSeriesCPP(self.grid)
        series.change_algorithm(self.algorithm)
        if series.compute_Vs(*injections, self.voltages, ITERATIONS, self.tolerance) != 1:
            raise AssertionError("lightsim2grid did not solve every step")
        series.compute_flows()
        return series


def solve(net: Net, algorithm: str) -> Solved:
    """Convert a network, and solve it to 1e-8 p.u."""
    pp.runpp(net, numba=False, lightsim2grid=False)  # the converter reads the results
    grid, tolerance = init_from_pandapower(net, pp_orig_file="pandapower_v3"), 1e-8 * net.sn_mva
    grid.change_algorithm("DC_KLU")
    grid.change_algorithm(algorithm)
    if algorithm in WITH_LIMITS:
        grid.clear_outer_loops()  # leaving one, which never switches back, as in pandapower
        grid.add_outer_loop(ReactiveLimits(max_pq_pv_switch=0, max_reactive_power_mismatch=1e-8, robust_mode=False))
    start = grid.dc_pf(np.ones(len(net.bus), dtype=complex), 1, tolerance).copy()
    voltages = start if algorithm in DC else grid.ac_pf(start, ITERATIONS, tolerance).copy()
    if not len(voltages):
        raise AssertionError(f"lightsim2grid cannot solve the base case with {algorithm}")
    return Solved(grid, algorithm, tolerance, start, voltages)
