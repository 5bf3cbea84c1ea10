"""Networks with the data that fault and three-phase studies need."""

from __future__ import annotations

import math
import random
from typing import Any

import pandapower as pp

from peers.cases import Net

EARTHED_CORE = {"mag0_percent": 100.0, "mag0_rx": 0.0, "si0_hv_partial": 0.5}


def iec_60909_4() -> Net:
    """Return the test network of IEC TR 60909-4, clause 6. Buses 1 to 8 have the report's numbers."""
    net = pp.create_empty_network()
    for bus, kv in enumerate([380, 110, 110, 110, 110, 10, 10, 30, 20, 10, 30, 10, 10], start=1):
        pp.create_bus(net, kv, index=bus)
    for bus, kv, ka, x0x, r0x0 in [(1, 380, 38, 3.0, 0.15), (5, 110, 16, 3.3, 0.2)]:
        pp.create_ext_grid(net, bus, s_sc_max_mva=math.sqrt(3) * kv * ka, rx_max=0.1, x0x_max=x0x, r0x0_max=r0x0)

    unit = {"pfe_kw": 0, "i0_percent": 0, "vkr0_percent": 0.5, "power_station_unit": True, **EARTHED_CORE}
    t1 = pp.create_transformer_from_parameters(
        net, 4, 9, 150, 115, 21, 0.5, 16, vector_group="YNd", vk0_percent=15.2, xn_ohm=22, oltc=True, **unit
    )
    t2 = pp.create_transformer_from_parameters(
        net, 3, 10, 100, 120, 10.5, 0.5, 12, vector_group="Yd", vk0_percent=12, **unit
    )
    machines = ["bus", "sn_mva", "vn_kv", "xdss_pu", "rdss_ohm", "cos_phi", "pg_percent", "power_station_trafo"]
    for row in [
        (9, 150, 21, 0.14, 0.002, 0.85, 0, t1),
        (10, 100, 10.5, 0.16, 0.005, 0.9, 7.5, t2),
        (6, 10, 10.5, 0.1, 0.018, 0.8, 0, math.nan),
    ]:
        pp.create_gen(net, p_mw=0, **dict(zip(machines, row, strict=True)))

    large = windings(vn_kv=(400, 120, 30), sn_mva=(350, 350, 50), vk_percent=(21, 7, 10))
    large |= windings(vkr_percent=(0.26, 0.16, 0.16), vk0_percent=(44.1, 6.299627, 6.299627))
    large |= windings(vkr0_percent=(0.26, 0.03714286, 0.03714286))
    small = windings(vn_kv=(115, 10.5, 10.5), sn_mva=[31.5] * 3, vk_percent=[12] * 3, vk0_percent=[12] * 3)
    small |= windings(vkr_percent=[0.5] * 3, vkr0_percent=[0.5] * 3)
    for buses, group, data in [
        ((1, 2, 11), "YNyd", large),
        ((1, 2, 8), "Yynd", large),
        ((5, 6, 12), "Yyd", small),
        ((5, 6, 13), "Yynd", small),
    ]:
        pp.create_transformer3w_from_parameters(net, *buses, pfe_kw=0, i0_percent=0, vector_group=group, **data)
    net.trafo3w["xn_mv_ohm"] = [0.0, 0.0, 0.0, 100.0]

    for mw, cos_phi, efficiency, lrc in [(5, 0.88, 97.5, 5), (2, 0.89, 96.8, 5.2), (2, 0.89, 96.8, 5.2)]:
        pp.create_motor(
            net, 7, mw, cos_phi, cos_phi_n=cos_phi, efficiency_n_percent=efficiency, lrc_pu=lrc, vn_kv=10, rx=0.1
        )
    net.motor["pole_pairs"] = [1, 2, 2]

    for a, b, km, r, x, r0, x0 in [
        (2, 3, 20, 0.12, 0.39, 0.32, 1.26),
        (3, 4, 10, 0.12, 0.39, 0.32, 1.26),
        (2, 5, 5, 0.12, 0.39, 0.52, 1.86),
        (2, 5, 5, 0.12, 0.39, 0.52, 1.86),
        (5, 3, 10, 0.096, 0.388, 0.22, 1.1),
        (5, 4, 15, 0.12, 0.386, 0.22, 1.1),
        (6, 7, 1, 0.082, 0.086, 0.082, 0.086),
    ]:
        pp.create_line_from_parameters(net, a, b, km, r, x, 0, 1, r0_ohm_per_km=r0, x0_ohm_per_km=x0, c0_nf_per_km=0)
    return net


def windings(**fields: Any) -> dict[str, Any]:
    """Spread each triple over a three-winding transformer's columns: vn_kv gives vn_hv_kv and so on."""
    return {
        name.replace("_", f"_{side}_"): value
        for name, values in fields.items()
        for side, value in zip(("hv", "mv", "lv"), values, strict=True)
    }


def complete(net: Net) -> Net:
    """Fill in invented values for missing source, machine and zero-sequence data."""
    grid = {"s_sc_max_mva": 3000.0, "s_sc_min_mva": 2000.0, "rx_max": 0.1, "rx_min": 0.15}
    grid |= {"x0x_max": 1.0, "x0x_min": 1.2, "r0x0_max": 0.1, "r0x0_min": 0.2}
    line = {"r0_ohm_per_km": 4 * net.line.r_ohm_per_km, "x0_ohm_per_km": 3 * net.line.x_ohm_per_km}
    line |= {"c0_nf_per_km": 0.6 * net.line.c_nf_per_km, "endtemp_degree": 160.0}
    trafo = {"vk0_percent": net.trafo.vk_percent, "vkr0_percent": net.trafo.vkr_percent, "vector_group": "Dyn"}
    gen = {"sn_mva": 1.2 * net.gen.p_mw.abs() + 10, "vn_kv": net.gen.bus.map(net.bus.vn_kv)}
    gen |= {"xdss_pu": 0.2, "rdss_ohm": 0.05, "cos_phi": 0.85}
    sgen = {"k": 1.2, "sn_mva": net.sgen.p_mw.abs() + 0.1}
    tables = {"ext_grid": grid, "line": line, "trafo": trafo | EARTHED_CORE, "gen": gen, "sgen": sgen}
    for table, values in tables.items():
        for column, value in values.items():
            net[table][column] = net[table][column].fillna(value) if column in net[table] else value
    # pandapower's three-phase flow drops a load of any other type.
    net.load["type"], net.sgen["type"] = "wye", "wye"
    return net


class Builder:
    """Draws a meshed 110 kV grid with 20 kV and 0.4 kV feeders under it.

    A plain network has only what power-grid-model represents in the same way.
    """

    def __init__(self, seed: int, groups: list[str], plain: bool = False) -> None:
        self.rng, self.plain = random.Random(seed), plain
        self.net = pp.create_empty_network(sn_mva=1 if "Yzn" in groups else self.rng.choice([1, 10, 100]))
        self.high = self.feeder(self.bus(110), 110, 10)
        for bus in self.high[: self.rng.randint(1, 2)]:
            self.source(bus)
        self.medium = self.feeder(self.transformer(self.high, 20, 40, [g for g in groups if g != "Yzn"]), 20, 2)
        earthed = [group for group in groups if group.endswith("n")]
        self.low = self.feeder(self.transformer(self.medium, 0.4, 0.63, earthed), 0.4, 0.08)

    def near(self, value: float) -> float:
        """Return a value within 40% of this one."""
        return value * self.rng.uniform(0.6, 1.4)

    def chance(self, share: float = 0.5) -> bool:
        """Return true this often."""
        return self.rng.random() < share

    def bus(self, kv: float) -> int:
        """Add a bus, leaving gaps in the indices."""
        return int(pp.create_bus(self.net, kv, index=max(self.net.bus.index, default=0) + self.rng.randint(1, 3)))

    def source(self, bus: int) -> None:
        """Add an external grid."""
        data = {"s_sc_max_mva": self.near(5000), "s_sc_min_mva": self.near(2000)}
        for case in ("max", "min"):
            data |= {f"rx_{case}": (rx := self.near(0.1)), f"x0x_{case}": self.near(2)}
            data[f"r0x0_{case}"] = rx if self.plain else self.near(0.2)
        pp.create_ext_grid(self.net, bus, vm_pu=1.02, **data)

    def line(self, a: int, b: int, km: float) -> int:
        """Add a line."""
        r, x, c = self.near(0.15), self.near(0.35), self.near(100)
        data = {"r0_ohm_per_km": self.near(3 * r), "x0_ohm_per_km": self.near(3 * x), "c0_nf_per_km": self.near(c / 2)}
        data |= {"endtemp_degree": self.near(150), "parallel": self.rng.choice([1, 1, 2])}
        return int(pp.create_line_from_parameters(self.net, a, b, self.near(km), r, x, c, 0.4, **data))

    def feeder(self, root: int, kv: float, km: float) -> list[int]:
        """Grow a tree from a bus and add ties to it, some of them open or out of service."""
        buses = [root]
        for _ in range(self.rng.randint(2, 5)):
            buses.append(self.bus(kv))
            self.line(self.rng.choice(buses[:-1]), buses[-1], km)
        for _ in range(self.rng.randint(0, 2)):
            a, b = self.rng.sample(buses, 2)
            if ((self.net.line.from_bus.isin([a, b])) & (self.net.line.to_bus.isin([a, b]))).any():
                continue
            tie = self.line(a, b, km)
            if not self.plain:
                self.net.line.loc[tie, "in_service"] = self.chance(0.8)
                pp.create_switch(self.net, a, tie, "l", closed=self.chance(0.7))
        if not self.plain and self.chance():
            pp.create_switch(self.net, buses[-1], self.bus(kv), "b", closed=self.chance(0.8))
        return buses

    def transformer(self, above: list[int], kv: float, mva: float, groups: list[str], **extra: Any) -> int:
        """Add a transformer from one of these buses, and return its new low-voltage bus."""
        hv, lv, group = self.rng.choice(above), self.bus(kv), self.rng.choice(groups)
        vk, vkr = self.near(12 if kv > 1 else 5), self.near(0.6)
        data: dict[str, Any] = {"vk0_percent": vk, "vkr0_percent": vkr, "pfe_kw": 0, "i0_percent": 0}
        data |= EARTHED_CORE | {"mag0_percent": 1e14}
        if not self.plain:
            data = {
                "vk0_percent": self.near(vk),
                "vkr0_percent": self.near(vkr),
                "mag0_percent": self.near(100 if group == "Yzn" else 500),
            }
            data |= {"mag0_rx": self.near(0.1), "si0_hv_partial": self.near(0.6), "parallel": self.rng.choice([1, 2])}
            data |= {"pfe_kw": self.near(mva), "i0_percent": self.near(0.3), "tap_changer_type": "Ratio"}
            data |= {"tap_side": self.rng.choice(["hv", "lv"]), "tap_neutral": 0, "tap_min": -2, "tap_max": 2}
            data |= {"tap_pos": self.rng.randint(-2, 2), "tap_step_percent": 1.5}
        shift = 0 if group.lower() in ("ynyn", "yyn", "yny", "yy", "dd") else self.rng.choice([30, 150, 330])
        rated = self.net.bus.vn_kv[hv] * self.rng.choice([1, 1, 1.04]), kv * self.rng.choice([1, 1, 1.05])
        if self.plain:
            rated = self.net.bus.vn_kv[hv], kv
        pp.create_transformer_from_parameters(
            self.net, hv, lv, self.near(mva), *rated, vkr, vk, shift_degree=shift, vector_group=group, **data | extra
        )
        return lv

    def generator(self, bus: int, mva: float, **extra: Any) -> None:
        """Add a synchronous generator."""
        kv = self.net.bus.vn_kv[bus] * self.rng.choice([1, 1.05])
        data = {"xdss_pu": self.near(0.16), "rdss_ohm": self.near(0.01), "cos_phi": self.rng.uniform(0.8, 0.95)}
        data["pg_percent"] = self.rng.choice([0, 5])
        pp.create_gen(self.net, bus, mva / 4, sn_mva=self.near(mva), vn_kv=kv, **data | extra)

    def three_winding(self) -> None:
        """Add a 110/30/10 kV transformer."""
        vk, vkr = [self.near(12) for _ in range(3)], [self.near(0.3) for _ in range(3)]
        data = windings(vn_kv=(110, 31, 10.5), sn_mva=(60, 40, 25), vk_percent=vk, vkr_percent=vkr)
        data |= windings(vk0_percent=[0.9 * v for v in vk], vkr0_percent=vkr)
        group = self.rng.choice(["YNyd", "YNdy", "Yynd", "Ydyn", "YNynd", "YNdyn", "YNdd", "Dynyn", "Yyd"])
        buses = self.rng.choice(self.high), self.bus(30), self.bus(10)
        pp.create_transformer3w_from_parameters(self.net, *buses, pfe_kw=30, i0_percent=0.1, vector_group=group, **data)

    def machines(self) -> None:
        """Add sources of fault current, each at a bus of its own, and either converters or a power station."""
        net, (first, second, third) = self.net, self.rng.sample(self.medium, 3)
        if self.chance():
            self.generator(first, 10)
        if self.chance():
            data = {"cos_phi_n": 0.88, "efficiency_n_percent": 96, "lrc_pu": self.near(5), "rx": self.near(0.15)}
            pp.create_motor(net, second, self.near(2), 0.85, vn_kv=self.rng.choice([19, 20]), **data)
        if self.chance(0.4):
            extra = {"power_station_unit": True, "oltc": self.chance(), "pt_percent": self.rng.choice([math.nan, 2])}
            bus = self.transformer(self.high, 15, 120, ["YNd"], xn_ohm=self.near(20), **extra)
            self.generator(bus, 110, power_station_trafo=net.trafo.index[-1])
            return
        for bus in self.rng.sample(self.medium, self.rng.randint(0, 3)):
            pp.create_sgen(net, bus, 1, sn_mva=self.near(2), k=self.near(1.2), type="wye")
        if self.chance():
            kind = self.rng.choice(["async", "async_doubly_fed"])
            data = {"lrc_pu": self.near(5), "rx": self.near(0.1), "max_ik_ka": self.near(0.5), "kappa": 1.7}
            pp.create_sgen(net, third, 1, sn_mva=2, generator_type=kind, current_source=False, **data)

    def loads(self) -> None:
        """Add balanced and unbalanced loads and generation, in wye and in delta."""
        for buses, mw in ((self.high, 3.0), (self.medium, 0.25), (self.low, 0.006)):
            for bus in buses[1:]:
                kind, scaling = self.rng.choice(["wye", "wye", "delta"]), self.near(1)
                powers = {f"p_{phase}_mw": self.near(mw) for phase in "abc"}
                powers |= {f"q_{phase}_mvar": self.near(mw / 3) for phase in "abc"}
                if self.plain:
                    pp.create_asymmetric_load(self.net, bus, scaling=scaling, **powers)
                    continue
                create = pp.create_asymmetric_load if self.chance(0.8) else pp.create_asymmetric_sgen
                create(self.net, bus, type=kind, scaling=scaling, **powers)
                if self.chance(0.4):
                    create = pp.create_load if self.chance(0.7) else pp.create_sgen
                    create(self.net, bus, self.near(mw), q_mvar=self.near(mw / 4), type=kind)


def random_fault_network(seed: int) -> Net:
    """Return a network with every kind of equipment that pandapower's short circuit models."""
    builder = Builder(seed, ["Dyn", "Dyn", "YNyn", "YNd", "Yyn", "YNy", "Yzn", "Yd"][: 6 + seed % 3])
    builder.machines()
    if builder.chance():
        builder.three_winding()
    if builder.chance(0.3):
        pp.create_ward(builder.net, builder.bus(110), 0, 0, 20, 200)
        builder.line(builder.high[0], builder.net.bus.index[-1], 10)
    if builder.chance(0.3):
        zero = {"rft0_pu": 0.03, "xft0_pu": 0.4, "gf0_pu": 0, "bf0_pu": 0}
        pp.create_impedance(builder.net, builder.medium[-1], builder.bus(20), 0.01, 0.1, 20, **zero)
    return builder.net


def random_unbalanced_network(seed: int, plain: bool = False) -> Net:
    """Return a loaded network with the vector groups that pandapower's three-phase flow takes."""
    builder = Builder(seed, ["Dyn", "YNyn"] if plain else ["Dyn", "YNyn", "Yzn"], plain)
    builder.loads()
    if not plain and builder.chance():
        pp.create_shunt(builder.net, builder.medium[-1], -builder.near(1), 0.01)
    return builder.net


def random_loaded_network(seed: int) -> Net:
    """Return a network for the superposition method, without the phase shifts that pandapower's leaves out."""
    builder = Builder(seed, ["YNyn"])
    net = builder.net
    for bus in builder.medium:
        pp.create_load(net, bus, builder.near(1.5), builder.near(0.5))
    if builder.chance():
        builder.generator(builder.high[-1], 40, vm_pu=1.02)
    # pandapower mixes up the converters' angles unless they are in the order of their buses.
    for bus in sorted(builder.rng.sample(builder.medium, builder.rng.randint(0, 2))):
        pp.create_sgen(net, bus, builder.near(1), sn_mva=2, k=builder.near(2), kappa=1.2)
    return net
