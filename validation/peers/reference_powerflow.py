"""Reference cases for powerflow.ac and powerflow.dc, from pandapower."""

from __future__ import annotations

from collections.abc import Iterator

import pandapower as pp

from peers import cases, gridctl, powerflow, random_networks, reference

REGISTERED = [
    "case9",
    "case14",
    "case30",
    "ieee39",
    "case57",
    "case118",
    "case300",
    "case89pegase",
    "case1354pegase",
    "case2869pegase",
    "case9241pegase",
    "case1888rte",
    "example_multivoltage",
    "mv_oberrhein",
]
LIMITED = ("ieee39", "case118", "case1354pegase")
KINDS = [
    "trafo3w",
    "impedance",
    "ward",
    "xward",
    "dcline",
    "svc",
    "tcsc",
    "ssc",
    "motor",
    "storage",
    "asymmetric_load",
    "asymmetric_sgen",
    "controller",
    "trafo_characteristic_table",
    "shunt_characteristic_table",
    "q_capability_curve_table",
]
ROWS = 40


def store(name: str, method: str, net: cases.Net, options: gridctl.Options, registered: str | None = None) -> None:
    """Store an even sample of each result table, and the losses, which depend on every row."""
    tables = powerflow.solve(net, method, options)
    if tables is None:
        raise AssertionError(f"pandapower cannot solve {name}")
    loss = sum(tables[key].pl_mw.sum() for key in ("res_line", "res_trafo", "res_trafo3w") if key in tables)
    reference.write(
        name,
        f"powerflow.{method}",
        registered or net,
        source=reference.tool("pandapower"),
        tables={key: table.iloc[:: len(table) // ROWS + 1] for key, table in tables.items()},
        summary={"total_active_loss_mw": float(loss)},
        options=options,
    )


def altered() -> Iterator[tuple[str, cases.Net, gridctl.Options]]:
    """Yield changed copies of published cases, which reach gridctl as files."""
    net = cases.load("case14")
    net.load["scaling"] = 1.4
    net.line.loc[3, "in_service"] = False
    net.trafo.loc[0, "tap_pos"] = 1
    yield "case14-stressed", net, {}
    net = cases.load("case30")
    net.bus.loc[24, "in_service"] = False
    pp.create_switch(net, net.line.to_bus[5], 5, "l", closed=False)
    yield "case30-unsupplied", net, {}
    net = cases.load("case118")
    net.gen["slack_weight"] = net.gen.p_mw.clip(lower=0) / 100
    net.load["scaling"] = 1.1
    yield "case118-distributed-slack", net, {"distributed_slack": True, "enforce_q_lims": True}
    net = cases.load("case89pegase")
    net.trafo.loc[2, "shift_degree"] = 3.0
    yield "case89pegase-shifted", net, {"init": "flat", "trafo_model": "pi"}


def features(sample: random_networks.Sample) -> set[str]:
    """Name the kinds of equipment and the options that a network exercises."""
    net = sample.net
    found = {kind for kind in KINDS if len(net.get(kind, ()))}
    found |= {f"controlled {kind}" for kind in ("svc", "tcsc", "ssc") if net[kind].controllable.any()}
    found |= {type(controller).__name__ for controller in net.controller.object}
    found |= {f"{key}={value}" for key, value in sample.ac.items()}
    found |= {f"open {kind}" for kind in net.switch.et[~net.switch.closed]}
    flags = {"zip": net.load.const_z_p_percent, "star": net.trafo3w.tap_at_star_point, "z": net.switch.z_ohm}
    return found | {name for name, column in flags.items() if column.any()}


def mixed() -> Iterator[tuple[int, random_networks.Sample]]:
    """Yield few random networks that between them have every feature of the first sixty."""
    samples = {seed: random_networks.sample(seed) for seed in range(60)}
    has = {seed: features(sample) for seed, sample in samples.items()}
    wanted = set().union(*has.values())
    while wanted:
        best = max(has, key=lambda seed: len(has[seed] & wanted))
        wanted -= has[best]
        yield best, samples[best]


def main() -> None:
    """Write all the cases."""
    powerflow.quiet()
    for case in REGISTERED:
        net = cases.load(case)
        store(case, "ac", net, {}, case)
        store(case, "dc", net, {}, case)
        if case in LIMITED:
            store(f"{case}-q-limits", "ac", net, {"enforce_q_lims": True}, case)
    for name, net, options in altered():
        store(name, "ac", net, options)
    for seed, sample in mixed():
        store(f"random-{seed}", "ac", sample.net, sample.ac)
        if not len(sample.net.tcsc):
            store(f"random-{seed}", "dc", sample.net, sample.dc)


if __name__ == "__main__":
    main()
