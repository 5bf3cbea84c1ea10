"""Seeded random networks that mix every kind of equipment, with options to solve them by.

They keep clear of the inputs on which pandapower is wrong; docs/power-flow.md lists those.
"""

from __future__ import annotations

import contextlib
import copy
import functools
import random
from dataclasses import dataclass
from typing import Any

import pandapower as pp
import pandas as pd
from pandapower.control import ContinuousTapControl, DiscreteTapControl
from pandapower.control.util.auxiliary import create_q_capability_characteristics_object

from peers.cases import Net

HV, MV, LV = 110.0, 20.0, 10.0
STEPS = range(-9, 10)


@dataclass
class Sample:
    """A network, with options for its AC and its DC power flow."""

    net: Net
    ac: dict[str, Any]
    dc: dict[str, Any]


@functools.cache
def empty() -> Net:
    """Return a network to copy, which is much quicker than making one."""
    return pp.create_empty_network()


class Builder:
    """Grows a 110 kV ring with medium-voltage feeders below it."""

    def __init__(self, seed: int) -> None:
        """Choose the options first, because some of them limit what pandapower can solve."""
        self.rng = random.Random(seed)
        self.between, self.pick = self.rng.uniform, self.rng.choice
        self.net = copy.deepcopy(empty())
        self.net.sn_mva, self.net.f_hz = self.pick([1.0, 10.0, 100.0]), self.pick([50.0, 60.0])
        self.dc: dict[str, Any] = {
            "trafo_model": self.pick(["t", "pi"]),
            "trafo_loading": self.pick(["current", "power"]),
            "trafo3w_losses": self.pick(["hv", "mv", "lv", "star"]),
            "switch_rx_ratio": self.pick([2, 0.5]),
        }
        self.ac: dict[str, Any] = self.dc | {
            "calculate_voltage_angles": self.pick([True, True, True, False, "auto"]),
            "init": self.pick(["auto", "dc"]),
            "tolerance_mva": 1e-9 * 10 / self.net.sn_mva,
            "max_iteration": 50,
            "enforce_q_lims": self.chance(0.35),
            "enforce_p_lims": self.chance(0.2),
            "distributed_slack": self.chance(0.2),
            "consider_line_temperature": self.chance(0.15),
            "voltage_depend_loads": self.chance(0.85),
            "run_control": self.chance(0.15),
        }
        self.facts = not self.ac["distributed_slack"] and self.chance(0.25)
        self.ac["tdpf"] = not (self.facts or self.ac["distributed_slack"] or self.ac["enforce_q_lims"])
        self.ac["tdpf"] &= self.chance(0.2)
        if self.facts or self.ac["tdpf"]:
            self.ac["init"] = "auto"  # from its DC start, pandapower often fails on these
        self.outages = self.chance(0.6)
        self.shift = self.pick([0, 0, 30, 150]) if not self.facts else 0
        self.ring: list[int] = []
        self.medium: list[int] = []
        self.held: dict[int, float] = {}

    def chance(self, probability: float) -> bool:
        """Toss a coin."""
        return self.rng.random() < probability

    def some(self, most: int) -> range:
        """Repeat up to so many times."""
        return range(self.rng.randint(0, most))

    def on(self) -> bool:
        """Say whether an element is in service."""
        return not (self.outages and self.chance(0.08))

    def bus(self, kv: float, *, in_service: bool = True) -> int:
        """Add a bus; the indices have gaps, where pandapower can bear them."""
        index = max(self.net.bus.index, default=-1) + self.pick(
            [1, 1, 1, 1 if self.facts or self.ac["distributed_slack"] else 4]
        )
        return int(pp.create_bus(self.net, kv, index=index, in_service=in_service))

    def line(self, start: int, end: int, *, reliable: bool = False) -> None:
        """Add a line, perhaps with a switch."""
        high = self.net.bus.vn_kv[start] == HV
        start, end = self.pick([(start, end), (end, start)])
        heated = self.ac["tdpf"] and high and reliable
        index = pp.create_line_from_parameters(
            self.net, start, end, self.between(5, 30) if high else self.between(0.3, 3),
            self.between(0.05, 0.3), self.between(0.1, 0.4), self.between(0, 12 if high else 300),
            self.between(0.2, 0.8), g_us_per_km=self.pick([0, 0.5]), df=self.pick([1, 0.8]),
            parallel=1 if heated else self.pick([1, 1, 2]),
            in_service=reliable or self.on(), temperature_degree_celsius=self.between(0, 80), alpha=0.004,
        )  # fmt: skip
        if self.ac["tdpf"]:
            weather = {
                "conductor_outer_diameter_m": 0.02,
                "mc_joule_per_m_k": 500.0,
                "wind_speed_m_per_s": self.between(0, 5),
            }
            for column, value in (weather | {"tdpf": heated}).items():
                self.net.line.loc[index, column] = value
        if self.chance(0.25):
            closed = reliable or not self.outages or self.chance(0.6)
            pp.create_switch(self.net, self.pick([start, end]), index, "l", closed=closed, in_ka=0.6)

    def tap(self, sides: list[str], prefix: str = "tap") -> dict[str, Any]:
        """Return the columns of a tap changer."""
        kind = self.pick(["Ratio", "Ratio", "Symmetrical", "Ideal"])
        percent, degree = self.between(0.5, 1.5), self.pick([0.0, 0.0, 30.0, 90.0])
        if kind == "Ideal":
            percent, degree = self.pick([(percent, 0.0), (0.0, 0.5)])
        values = {"side": self.pick(sides), "neutral": self.pick([0, 1]), "min": STEPS[0], "max": STEPS[-1]}
        values |= {"pos": self.rng.randint(-3, 3), "step_percent": percent, "step_degree": degree, "changer_type": kind}
        return {f"{prefix}_{name}": value for name, value in values.items()}

    def tap_table(self, name: str, index: int, columns: list[str]) -> None:
        """Let a transformer take its ratio and impedance from a table."""
        net = self.net
        known = net.get("trafo_characteristic_table", pd.DataFrame())
        number = len(known) // len(STEPS)
        rows = [
            {"id_characteristic": number, "step": step, "voltage_ratio": 1 + 0.011 * step, "angle_deg": 0.2 * step}
            | {column: net[name].loc[index, column] * (1 + 0.01 * step) for column in columns}
            for step in STEPS
        ]
        net["trafo_characteristic_table"] = pd.concat([known, pd.DataFrame(rows)], ignore_index=True)
        net[name].loc[index, ["tap_dependency_table", "id_characteristic_table"]] = [True, number]

    def transformer(self, high: int, low: int) -> None:
        """Add a two-winding transformer."""
        taps = self.tap(["hv", "lv"]) if self.chance(0.8) else {}
        second = self.tap(["hv", "lv"], "tap2") if self.chance(0.15) else {}
        index = pp.create_transformer_from_parameters(
            self.net, high, low, self.between(25, 63), HV * self.pick([1, 1.03]), MV * self.pick([1, 1.05]),
            self.between(0.2, 0.6), self.between(8, 16), self.pick([0, 25]), self.pick([0, 0.04, 0.3]),
            shift_degree=self.shift, parallel=self.pick([1, 1, 2]), df=self.pick([1, 0.9]), in_service=self.on(),
            leakage_resistance_ratio_hv=self.pick([0.5, 0.3]), leakage_reactance_ratio_hv=self.pick([0.5, 0.7]),
            **taps, **second,
        )  # fmt: skip
        if taps and self.chance(0.2):
            self.tap_table("trafo", index, ["vk_percent", "vkr_percent"])
        elif taps and taps["tap_changer_type"] != "Ideal" and taps["tap_step_degree"] == 0 and self.ac["run_control"]:
            if self.chance(0.7):
                DiscreteTapControl(self.net, int(index), 0.99, 1.02)
            else:
                ContinuousTapControl(self.net, int(index), 1.01)
        if self.chance(0.3):
            pp.create_switch(self.net, self.pick([high, low]), index, "t", closed=not self.outages or self.chance(0.7))

    def three_winding(self) -> None:
        """Add a three-winding transformer with a feeder at each lower side."""
        buses = [self.pick(self.ring), self.bus(MV), self.bus(LV)]
        taps = self.tap(["hv", "mv", "lv"])
        index = pp.create_transformer3w_from_parameters(
            self.net, *buses, HV * self.pick([1, 1.02]), MV, LV * 1.05, 63, self.between(25, 40), self.between(20, 38),
            *(self.between(9, 12) for _ in range(3)), *(self.between(0.25, 0.35) for _ in range(3)), 35, 0.5,
            shift_mv_degree=self.shift, shift_lv_degree=self.shift, in_service=self.on(),
            tap_at_star_point=taps["tap_changer_type"] != "Ideal" and self.chance(0.4), **taps,
        )  # fmt: skip
        if self.chance(0.2):
            sides = ("hv", "mv", "lv")
            self.tap_table("trafo3w", index, [f"{vk}_{side}_percent" for vk in ("vk", "vkr") for side in sides])
        if self.chance(0.4):
            pp.create_switch(self.net, self.pick(buses), index, "t3", closed=not self.outages or self.chance(0.5))
        self.feeder(buses[1])
        if self.on():
            self.feeder(buses[2])
        else:
            self.net.bus.loc[buses[2], "in_service"] = False

    def feeder(self, root: int) -> None:
        """Grow a tree of lines, impedances and bus couplers, and perhaps close a loop in it."""
        buses, kv = [root], self.net.bus.vn_kv[root]
        for _ in self.some(4):
            parent, kind = self.pick(buses), self.rng.random()
            buses.append(self.bus(kv, in_service=kind > 0.6 or not self.outages or self.chance(0.9)))
            if kind < 0.6:
                self.line(parent, buses[-1])
                if not self.net.bus.in_service[buses[-1]]:
                    buses.pop()
            elif kind < 0.9:
                pp.create_switch(
                    self.net, parent, buses[-1], "b", closed=self.on(), z_ohm=self.pick([0, 0, 0.1]), in_ka=1.0
                )
            else:
                self.impedance(parent, buses[-1])
        if len(buses) > 2 and self.chance(0.4):
            self.line(buses[0], buses[-1])
        self.medium += buses

    def impedance(self, start: int, end: int) -> None:
        """Add an impedance, which may differ by direction."""
        r, x, skew = self.between(0.001, 0.02), self.between(0.02, 0.06), self.pick([1, 1.1])
        pp.create_impedance(
            self.net, start, end, r, x, 40, rtf_pu=r * skew, xtf_pu=x * skew, in_service=self.on(),
            gf_pu=self.pick([0, 0.001]), bf_pu=self.pick([0, 0.01]), gt_pu=0.0, bt_pu=self.pick([0, 0.02]),
        )  # fmt: skip

    def hold(self, bus: int) -> float:
        """Return the set point of a ring bus."""
        return self.held.setdefault(bus, self.between(1.005, 1.02))

    def sources(self) -> None:
        """Add slacks, generators (some sharing a bus) and a DC line."""
        net, first = self.net, self.ring[0]
        if self.chance(0.8):
            pp.create_ext_grid(net, first, self.hold(first), va_degree=self.pick([0, 0, 10]) * (not self.facts))
        else:
            pp.create_gen(net, first, 10, self.hold(first), slack=True, slack_weight=1.0, min_q_mvar=-50, max_q_mvar=80)
        if self.chance(0.25):
            bus = self.pick(self.ring[:2])
            angle = net.ext_grid.va_degree.sum() + (bus != first) * self.between(-1, 1)
            weight = 2.0 if self.ac["distributed_slack"] else 1.0
            pp.create_ext_grid(net, bus, self.hold(bus), va_degree=angle, slack_weight=weight, in_service=self.on())
        for _ in self.some(4):
            bus = self.pick(self.ring[:-1])
            limits = {"min_q_mvar": -self.between(2, 30), "max_q_mvar": self.between(2, 30)}
            pp.create_gen(
                net, bus, self.between(0, 25), self.hold(bus), scaling=self.pick([1, 0.8]), in_service=self.on(),
                slack_weight=self.pick([0, 0.5, 2.0]), min_p_mw=5, max_p_mw=20, **limits,
            )  # fmt: skip
        if len(net.gen) and self.chance(0.25):
            points = {"p_mw": [0, 10, 22.0], "q_min_mvar": [-12, -10, -3.0], "q_max_mvar": [15, 12, 4.0]}
            net["q_capability_curve_table"] = pd.DataFrame({"id_q_capability_curve": 0} | points)
            net.gen.loc[net.gen.index[-1], ["id_q_capability_characteristic", "curve_style"]] = [
                0,
                "straightLineYValues",
            ]
            create_q_capability_characteristics_object(net)
        if self.chance(0.25):
            start, end = self.rng.sample(self.ring[:-1], 2)
            limits = {f"{bound}_q_{side}_mvar": q for side in ("from", "to") for bound, q in (("min", -9), ("max", 12))}
            power, voltages = self.between(-10, 20), (self.hold(start), self.hold(end))
            pp.create_dcline(net, start, end, power, 1.5, 0.2, *voltages, in_service=self.on(), **limits)

    def demands(self) -> None:
        """Add what is connected to one bus."""
        net = self.net

        def anywhere() -> dict[str, Any]:
            return {"bus": self.pick(self.ring + self.medium), "in_service": self.on()}

        def power(most: float) -> dict[str, Any]:
            return {
                "p_mw": self.between(0, most),
                "q_mvar": self.between(-0.2, 0.4) * most,
                "scaling": self.pick([1, 0.7]),
            }

        for _ in range(self.rng.randint(3, 8)):
            pp.create_load(net, **anywhere(), **power(3))
        for _ in range(2):
            pp.create_load(net, self.pick(self.ring), **power(40))
        for _ in self.some(3):
            pp.create_sgen(net, **anywhere(), **power(3), min_p_mw=0.5, max_p_mw=2, min_q_mvar=-0.3, max_q_mvar=0.5)
        for _ in self.some(1):
            pp.create_storage(net, **anywhere(), **power(self.pick([-1, 1])), max_e_mwh=4)
        for _ in self.some(1):
            pp.create_motor(net, **anywhere(), pn_mech_mw=1.2, cos_phi=0.85, efficiency_percent=94, loading_percent=80)
        for create in (pp.create_asymmetric_load, pp.create_asymmetric_sgen):
            if self.chance(0.2):
                create(net, **anywhere(), p_a_mw=0.2, p_b_mw=0.1, q_c_mvar=0.05, scaling=0.9)
        ward = {"ps_mw": 1.0, "qs_mvar": 0.3, "pz_mw": 0.4, "qz_mvar": -0.2}
        for _ in self.some(1):
            pp.create_ward(net, **anywhere(), **ward)
        for _ in self.some(2):
            place = anywhere()
            rated = net.bus.vn_kv[place["bus"]] * self.pick([1, 1.1])
            pp.create_shunt(
                net, **place, q_mvar=self.between(-1, 1), p_mw=0.02, vn_kv=rated, step=self.pick([1, 2]), max_step=2
            )
        if len(net.shunt) and self.chance(0.25):
            steps = {"id_characteristic": 0, "step": [1, 2], "q_mvar": [-0.5, -1.3], "p_mw": [0.01, 0.03]}
            net["shunt_characteristic_table"] = pd.DataFrame(steps)
            net.shunt.loc[0, ["step_dependency_table", "id_characteristic_table"]] = [True, 0]
        if self.chance(0.4):
            shared = self.ac["distributed_slack"]
            place = {"bus": self.spur()} if shared else anywhere()
            weight = float(shared and not self.ac["enforce_q_lims"])
            pp.create_xward(net, **place, **ward, r_ohm=1, x_ohm=self.between(20, 60), vm_pu=1.01, slack_weight=weight)
        if not self.outages:
            for _ in self.some(2):
                shares = {f"const_{part}_{kind}_percent": self.between(0, 50) for part in "zi" for kind in "pq"}
                pp.create_load(net, self.spur(), **power(15), **shares)

    def spur(self) -> int:
        """Return a new bus on a line of its own from the ring."""
        bus = self.bus(HV)
        self.line(self.pick(self.ring), bus, reliable=True)
        return bus

    def devices(self) -> None:
        """Add an SVC, an SSC or a TCSC, or several."""
        net = self.net
        if self.chance(0.5):
            pp.create_svc(
                net,
                self.spur(),
                8,
                -16,
                self.between(1.005, 1.02),
                115,
                controllable=self.chance(0.7),
                in_service=self.on(),
            )
        if self.chance(0.5):
            pp.create_ssc(
                net,
                self.spur(),
                0.5,
                20,
                self.between(1.0, 1.02),
                1.02,
                controllable=self.chance(0.7),
                in_service=self.on(),
            )
        if self.chance(0.5):
            start, end = self.spur(), self.spur()
            pp.create_load(net, end, 20)
            pp.create_tcsc(net, start, end, 10, -100, 0, self.between(100, 130), controllable=False)

    def aim_tcsc(self) -> None:
        """Give the TCSC a set point that it can reach, and a firing angle some way from it."""
        trial = copy.deepcopy(self.net)
        with contextlib.suppress(pp.LoadflowNotConverged):
            pp.runpp(trial, numba=False, **self.ac | {"run_control": False})
            self.net.tcsc["set_p_to_mw"], self.net.tcsc["controllable"] = round(trial.res_tcsc.p_to_mw[0], 3), True
            self.net.tcsc["thyristor_firing_angle_degree"] += 5

    def build(self) -> Sample:
        """Return the finished network."""
        self.ring = [self.bus(HV) for _ in range(self.rng.randint(3, 7))]
        for start, end in zip(self.ring, self.ring[1:], strict=False):
            self.line(start, end, reliable=True)
        for _ in self.some(3):
            self.pick([self.line, self.line, self.impedance])(*self.rng.sample(self.ring, 2))
        for _ in range(self.rng.randint(1, 3)):
            low = self.bus(MV)
            for _ in range(self.pick([1, 1, 2])):
                self.transformer(self.pick(self.ring), low)
            self.feeder(low)
        if not self.on():
            dead = self.bus(MV, in_service=False)
            self.transformer(self.pick(self.ring), dead)
            pp.create_gen(self.net, dead, 1.0)
            self.medium.append(dead)
        if self.chance(0.5):
            self.three_winding()
        self.sources()
        self.demands()
        if self.facts:
            self.devices()
        if not self.ac["distributed_slack"] and self.chance(0.2):
            island = [self.bus(MV), self.bus(MV)]
            self.line(*island, reliable=True)
            pp.create_load(self.net, island[1], 1, 0.2)
            pp.create_gen(self.net, island[0], 0.5, 1.0, slack=not self.outages or self.chance(0.5))
        if self.ac["tdpf"]:
            self.net.line["tdpf"] = self.net.line.tdpf.astype(bool)
            self.ac |= self.pick([{}, {"tdpf_delay_s": 300}]) | {"consider_line_temperature": False}
        if len(self.net.tcsc) and self.chance(0.7):
            self.aim_tcsc()
        return Sample(self.net, self.ac, self.dc)


def sample(seed: int) -> Sample:
    """Return the network of a seed."""
    return Builder(seed).build()
