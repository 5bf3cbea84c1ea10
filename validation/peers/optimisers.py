"""State an optimal power flow, from MATPOWER's matrices, for Ipopt and for HiGHS."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import casadi
import highspy
import numpy as np
import scipy.sparse as sp
from pandapower.pypower.idx_brch import BR_G

from peers.cases import Net

Solver = Callable[[], float]  # returns the optimal cost


@dataclass
class Case:
    """The equipment in service, in MATPOWER's columns, with buses numbered from 0 and quadratic costs."""

    base: float
    bus: Any
    gen: Any
    branch: Any
    cost: Any  # by falling degree
    conductance: Any = 0.0  # of each branch's shunt
    by_current: bool = False

    def ends(self) -> list[Any]:
        """Return the matrices that pick the bus of each from end, to end and generator."""
        columns = (self.branch[:, 0], self.branch[:, 1], self.gen[:, 0])
        return [sp.eye(len(self.bus), format="csr")[column.astype(int)].tocsc() for column in columns]

    def ratio(self) -> Any:
        """Return each branch's tap."""
        return np.where(self.branch[:, 8] == 0, 1, self.branch[:, 8])

    def angle_bounds(self) -> tuple[Any, Any]:
        """Return bounds on the angles that fix the references."""
        fixed, angle = self.bus[:, 1] == 3, np.radians(self.bus[:, 8])
        return np.where(fixed, angle, -np.inf), np.where(fixed, angle, np.inf)


def from_file(path: Path) -> Case:
    """Read a PGLib case."""
    text = re.sub(r"%.*", "", path.read_text(encoding="utf-8"))
    found = {
        name: np.loadtxt(body.replace(";", "").splitlines())
        for name, body in re.findall(r"mpc\.(\w+) = \[(.*?)\]", text, re.S)
    }
    bus, gen, branch = found["bus"], found["gen"], found["branch"]
    row = np.vectorize(dict(zip(bus[:, 0], range(len(bus)), strict=True)).get)
    gen[:, 0], branch[:, :2] = row(gen[:, 0]), row(branch[:, :2])
    base, on = float(re.findall(r"baseMVA = ([\d.]+)", text)[0]), gen[:, 7] > 0
    return Case(base, bus, gen[on], branch[branch[:, 10] > 0], found["gencost"][on, 4:7])


def from_pandapower(net: Net) -> Case:
    """Return the problem that pandapower last solved."""
    ppc = net._ppc_opf
    branch, cost = ppc["branch"].real, np.pad(ppc["gencost"][:, 4:], ((0, 0), (7 - ppc["gencost"].shape[1], 0)))
    return Case(ppc["baseMVA"], ppc["bus"], ppc["gen"], branch, cost, branch[:, BR_G], by_current=True)


def ipopt(case: Case) -> Solver:
    """Return the AC problem in polar form, with exact derivatives and Ipopt's default options."""
    bus, gen, branch, base = case.bus, case.gen, case.branch, case.base
    va, vm, p, q = (casadi.SX.sym("x", len(rows)) for rows in (bus, bus, gen, gen))
    at_from, at_to, at_gen = (casadi.DM(sp.csc_matrix(matrix)) for matrix in case.ends())
    series, tap = 1 / (branch[:, 2] + 1j * branch[:, 3]), case.ratio() * np.exp(1j * np.radians(branch[:, 9]))
    own, across = series + (case.conductance + 1j * branch[:, 4]) / 2, (at_from - at_to) @ va
    active = (bus[:, 2] + bus[:, 4] * vm**2) / base - at_gen.T @ p
    reactive = (bus[:, 3] - bus[:, 5] * vm**2) / base - at_gen.T @ q
    rows: list[tuple[Any, ...]] = []
    rated = np.flatnonzero(branch[:, 5]).tolist()
    for here, there, y, mutual, angle in (
        (at_from, at_to, own / abs(tap) ** 2, -series / tap.conj(), across),
        (at_to, at_from, own, -series / tap, -across),
    ):
        v, product, cos, sin = here @ vm, (here @ vm) * (there @ vm), casadi.cos(angle), casadi.sin(angle)
        sent = y.real * v**2 + product * (mutual.real * cos + mutual.imag * sin)
        sent_q = -y.imag * v**2 + product * (mutual.real * sin - mutual.imag * cos)
        active, reactive = active + here.T @ sent, reactive + here.T @ sent_q
        square = (sent**2 + sent_q**2) / (v**2 if case.by_current else 1)
        rows.append((square[rated], -np.inf, (branch[rated, 5] / base) ** 2))
    limited = np.flatnonzero(branch[:, 12] < 360).tolist()
    rows += [(active, 0, 0), (reactive, 0, 0)]
    rows += [(across[limited], *np.radians(branch[limited, 11:13].T))] if limited else []
    cost = casadi.sum1((case.cost[:, 0] * base * p + case.cost[:, 1]) * base * p + case.cost[:, 2])
    problem = {"x": casadi.vertcat(va, vm, p, q), "f": cost, "g": casadi.vertcat(*(row[0] for row in rows))}
    solver = casadi.nlpsol("opf", "ipopt", problem, {"print_time": False, "ipopt": {"print_level": 0, "sb": "yes"}})
    low, high = case.angle_bounds()
    bounds = {
        "lbx": np.r_[low, bus[:, 12], gen[:, 9] / base, gen[:, 4] / base],
        "ubx": np.r_[high, bus[:, 11], gen[:, 8] / base, gen[:, 3] / base],
        "lbg": np.concatenate([np.broadcast_to(row[1], row[0].numel()) for row in rows]),
        "ubg": np.concatenate([np.broadcast_to(row[2], row[0].numel()) for row in rows]),
    }
    powers = np.r_[gen[:, 8:10].mean(axis=1), gen[:, 3:5].mean(axis=1)] / base
    start = np.r_[np.full(len(bus), low.max()), np.ones(len(bus)), powers]
    return lambda: float(solver(x0=start, **bounds)["f"])


def highs(case: Case) -> Solver:
    """Return the DC problem in angles and powers, with HiGHS's default options on one thread."""
    bus, gen, branch, base = case.bus, case.gen, case.branch, case.base
    at_from, at_to, at_gen = case.ends()
    across, susceptance = at_from - at_to, 1 / (branch[:, 3] * case.ratio())
    flow, shifted = sp.diags(susceptance) @ across, susceptance * np.radians(branch[:, 9])
    demand = across.T @ shifted - (bus[:, 2] + bus[:, 4]) / base
    rating = np.where(branch[:, 5] > 0, branch[:, 5] / base, np.inf)
    low, high = np.radians(branch[:, 11]) * susceptance, np.radians(branch[:, 12]) * susceptance
    matrix = sp.bmat([[across.T @ flow, -at_gen.T], [flow, None]], format="csc")
    model, angles = highspy.HighsModel(), case.angle_bounds()
    lp = model.lp_
    lp.num_row_, lp.num_col_ = matrix.shape
    lp.col_cost_, lp.offset_ = np.r_[np.zeros(len(bus)), case.cost[:, 1] * base], case.cost[:, 2].sum()
    lp.col_lower_, lp.col_upper_ = np.r_[angles[0], gen[:, 9] / base], np.r_[angles[1], gen[:, 8] / base]
    lp.row_lower_ = np.r_[demand, np.maximum(shifted - rating, np.minimum(low, high))]
    lp.row_upper_ = np.r_[demand, np.minimum(shifted + rating, np.maximum(low, high))]
    lp.a_matrix_.start_, lp.a_matrix_.index_, lp.a_matrix_.value_ = matrix.indptr, matrix.indices, matrix.data
    if case.cost[:, 0].any():
        curvature, hessian = sp.diags(np.r_[np.zeros(len(bus)), 2 * case.cost[:, 0] * base**2]).tocsc(), model.hessian_
        hessian.dim_, hessian.start_ = lp.num_col_, curvature.indptr
        hessian.index_, hessian.value_ = curvature.indices, curvature.data

    def solve() -> float:
        solver = highspy.Highs()  # type: ignore[no-untyped-call, unused-ignore]
        for option, value in (("output_flag", False), ("threads", 1), ("time_limit", 30.0)):
            solver.setOptionValue(option, value)
        solver.passModel(model)
        solver.run()
        return float(solver.getObjectiveValue())

    return solve
