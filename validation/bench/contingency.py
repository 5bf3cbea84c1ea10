"""Contingency analysis.

Every line and transformer is taken out in turn, on one thread, to a mismatch of 1e-8 p.u. Both sides solve what stays
supplied when an outage splits the network. Our time is `solve_ms` of `gridctl run`: the base case, every outage, the
violations and all result tables. lightsim2grid gets its base case free, uses the quicker of KLU with and without fixed
pivots, and returns voltages and currents; in DC it gets the quicker of that and flows from its LODF matrix. Peers are
timed on an even sample of outages, scaled to all, and must agree with us on it. "AVX2 only" turns off our AVX-512
kernels. case2869pegase and case6515rte were not used to tune the solver.
"""

from __future__ import annotations

import json
import os
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from functools import partial
from unittest import mock

import numpy as np
import pandas as pd
from pandapower.contingency import run_contingency

from bench import Row, best_ms, peak_mb
from peers import cases, gridctl, lightsim
from peers.powerflow import quiet

CASES = ("case118", "case1354pegase", "case1888rte", "GBnetwork", "case2869pegase", "case6515rte", "case9241pegase")
# Elsewhere lightsim2grid's rules for reactive limits differ from pandapower's, and so do its answers.
LIMITED = ("case1354pegase", "case2869pegase")
LARGEST = CASES[-1]
AVX2_ONLY = {"GODEBUG": "cpu.avx512f=off"}
BUS_OUTAGES = 250_000  # a peer's sample of outages, times the buses


def ours(operation: str, network: str, options: gridctl.Options, table: str, threads: int = 1) -> gridctl.Report:
    """Return the quickest of as many runs as fit in about a second, and at least two."""
    reports: list[gridctl.Report] = []
    while len(reports) < 2 or (len(reports) < 9 and sum(map(solve_ms, reports)) < 1000):
        reports.append(gridctl.run(operation, network, options, [table], threads))
    return min(reports, key=solve_ms)


def solve_ms(report: gridctl.Report) -> float:
    """Return the time from the loaded network to the filled tables."""
    return float(report["timing"]["solve_ms"])


def check(net: cases.Net, solved: lightsim.Solved, sample: list[int], outages: pd.DataFrame) -> None:
    """Compare the lowest voltages, or in DC the highest line loadings."""
    analysis, rows = solved.outages(sample), outages.iloc[sample]
    if solved.algorithm in lightsim.DC:
        loadings = np.abs(analysis.compute_power_flows()[:, : len(net.line)]) / line_ratings_mw(net)
        gap = 100 * np.nanmax(loadings, axis=1) / rows.max_line_loading_percent.astype(float) - 1
    else:
        voltages = np.abs(analysis.get_voltages())
        gap = np.where(voltages > 0, voltages, np.inf).min(axis=1) - rows.min_vm_pu.astype(float)
    gap = np.abs(gap[np.asarray(analysis.converged_mask(), dtype=bool)])
    if len(gap) < 0.9 * len(sample) or not (gap < 1e-6).all():
        raise AssertionError(f"lightsim2grid's {solved.algorithm} differs by {gap.max()} on {len(gap)} outages")


def line_ratings_mw(net: cases.Net) -> np.ndarray:
    """Return the DC flow that loads each line fully. Currents are taken at the set point, where there is one."""
    kv = net.bus.vn_kv.copy()
    sources = pd.concat([table[table.in_service] for table in (net.gen, net.ext_grid)]).groupby("bus").vm_pu.first()
    kv[sources.index] *= sources
    lowest = np.minimum(kv[net.line.from_bus].to_numpy(), kv[net.line.to_bus].to_numpy())
    return np.asarray(np.sqrt(3) * lowest * net.line.max_i_ka)


def flows_by_lodf(solved: lightsim.Solved) -> np.ndarray:
    """Return every branch's DC flow after every outage."""
    flows = np.concatenate([solved.grid.get_line_res1_full()[0], solved.grid.get_trafo_res1_full()[0]])
    after = np.asarray(solved.grid.get_lodf())
    after *= flows
    after += flows[:, None]
    return after


def lightsim_ms(net: cases.Net, algorithms: Sequence[str], outages: pd.DataFrame) -> float:
    """Time the outages without the batch's fixed cost."""
    sample = list(range(0, len(outages), max(1, len(outages) * len(net.bus) // BUS_OUTAGES)))
    times = []
    for algorithm in algorithms:
        solved = lightsim.solve(net, algorithm)
        check(net, solved, sample, outages)
        whole, fixed = (best_ms(partial(solved.outages, part), 2) for part in (sample, sample[:1]))
        times.append((whole - fixed) / (len(sample) - 1) * len(outages))
        if algorithm in lightsim.DC and len(net.bus) < 3000:  # beyond that its dense matrices take gigabytes
            times.append(best_ms(partial(flows_by_lodf, solved), 2))
    return min(times)


def pandapower_ms(net: cases.Net, count: int) -> float:
    """Time ten outages and the base case, with numba."""
    sample = {"line": {"index": net.line.index[:: len(net.line) // 10][:10]}}
    return best_ms(partial(run_contingency, net, sample, write_to_net=False, lightsim2grid=False), 2) / 11 * count


def interfaces() -> Iterator[Row]:
    """Measure threads, memory and the agent's overhead on the largest case."""
    one, two = (solve_ms(ours("contingency.ac", LARGEST, {}, "res_outage", threads)) for threads in (1, 2))
    yield Row("AC N-1, two threads", LARGEST, two, {"one thread": one}, goal="1.7×")
    direct = [str(gridctl.BIN / "gridctl"), "run", "contingency.ac", LARGEST]
    yield Row("AC N-1, peak memory", LARGEST, peak_mb(direct), unit="MB", goal="under 300 MB")
    question = f"Run an N-1 contingency analysis on {LARGEST}. What is the highest loading?"
    asked = [str(gridctl.BIN / "grid-agent"), "run", "--offline", "--output", "composite", question]
    with tempfile.TemporaryDirectory() as folder:
        ask = partial(subprocess.check_output, asked, cwd=folder)
        if json.loads(ask())["core"]["turns"][0]["status"] != "answered":
            raise AssertionError("grid-agent did not answer")
        # Taking turns keeps a change in the machine's speed from passing for a difference.
        rounds = [(best_ms(ask, 1), best_ms(partial(subprocess.check_output, direct), 1)) for _ in range(7)]
        added = float(np.median([through / bare for through, bare in rounds])) - 1
    yield Row("AC N-1, time that grid-agent adds", LARGEST, 100 * added, unit="%", goal="under 10%")


def measure() -> Iterator[Row]:
    """Run each study on transmission networks from three sources."""
    quiet()
    for case in CASES:
        net = cases.load(case)
        studies: list[tuple[str, str, gridctl.Options, Sequence[str], str]] = [
            ("AC N-1", "contingency.ac", {}, lightsim.NEWTON, "20×"),
            ("AC N-1, reactive limits", "contingency.ac", {"enforce_q_lims": True}, lightsim.WITH_LIMITS, "5×"),
            ("DC N-1", "contingency.dc", {}, lightsim.DC, "5×"),
        ]
        for job, operation, options, algorithms, target in studies:
            if options and case not in LIMITED:
                continue
            report, goal = ours(operation, case, options, "res_outage"), target if len(net.bus) >= 1000 else ""
            outages = gridctl.frame(report, "res_outage")
            peers = {"lightsim2grid": lightsim_ms(net, algorithms, outages)}
            if job == "AC N-1":
                peers["pandapower"] = pandapower_ms(net, len(outages))
            yield Row(job, case, solve_ms(report), peers, goal=goal)
            if job == "AC N-1" and goal:
                with mock.patch.dict(os.environ, AVX2_ONLY):
                    yield Row(
                        f"{job}, AVX2 only", case, solve_ms(ours(operation, case, {}, "res_outage")), peers, goal=goal
                    )
    yield from interfaces()
