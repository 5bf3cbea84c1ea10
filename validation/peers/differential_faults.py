"""Compare faults and three-phase flows with pandapower and power-grid-model on seeded random networks.

Usage: python -m peers.differential_faults COUNT [FIRST_SEED]
"""

from __future__ import annotations

import random
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from peers import fault_networks, fault_results, gridctl, pgm
from peers.cases import Net

SHORT_CIRCUIT, THREE_PHASE = "short_circuit.iec60909", "powerflow.three_phase"


@dataclass
class Study:
    """One study with a peer's results."""

    name: str
    operation: str
    options: dict[str, Any]
    tables: fault_results.Tables
    peer: str = "pandapower"


def fault_studies(net: Net, seed: int) -> Iterator[Study]:
    """Draw a balanced, an unbalanced and an earth fault, and one with branch currents."""
    rng = random.Random(seed)

    def settings() -> dict[str, Any]:
        return {"case": rng.choice(["max", "max", "min"]), "lv_tol_percent": rng.choice([6, 10])}

    def peak() -> dict[str, Any]:
        method = {"kappa_method": rng.choice("BCC"), "topology": rng.choice(["auto", "auto", "meshed", "radial"])}
        return {"ip": True, "ith": True, "tk_s": rng.choice([0.1, 1]), "r_fault_ohm": rng.choice([0, 0, 0.5])} | method

    drawn = {
        "3ph": settings() | peak(),
        "2ph": settings() | peak() | {"fault": "2ph"},
        "1ph": settings() | {"fault": "1ph", "r_fault_ohm": rng.choice([0, 2]), "x_fault_ohm": rng.choice([0, 1])},
        "branches": settings() | {"bus": int(rng.choice(net.line.to_bus)), "branch_results": True, "ip": True},
    }
    for name, options in drawn.items():
        yield Study(name, SHORT_CIRCUIT, options, fault_results.short_circuit(net, options))


def studies(seed: int) -> Iterator[tuple[Net, list[Study]]]:
    """Yield a seed's networks, each with its studies."""
    net = fault_networks.random_fault_network(seed)
    yield net, list(fault_studies(net, seed))

    net = fault_networks.random_loaded_network(seed)
    options: dict[str, Any] = {"use_pre_fault_voltage": True, "bus": int(net.load.bus.iloc[seed % len(net.load)])}
    yield net, [Study("superposition", SHORT_CIRCUIT, options, fault_results.short_circuit(net, options))]

    net = fault_networks.random_unbalanced_network(seed)
    yield net, [Study("flow", THREE_PHASE, {}, fault_results.three_phase(net))]

    net = fault_networks.random_unbalanced_network(seed, plain=True)
    second = [Study("pgm-flow", THREE_PHASE, {}, pgm.flow_tables(net), "power-grid-model")]
    for kind in pgm.FAULTS:
        options = {"fault": kind, "branch_results": True}
        second.append(Study(f"pgm-{kind}", SHORT_CIRCUIT, options, pgm.fault_tables(net, kind), "power-grid-model"))
    yield net, second


def main(count: int, first: int = 0) -> int:
    """Print each difference and a tally, and return the exit status."""
    agreed: Counter[str] = Counter()
    for seed in range(first, first + count):
        for net, drawn in studies(seed):
            with gridctl.saved(net) as path:
                for study in drawn:
                    found = gridctl.differences(gridctl.run(study.operation, path, study.options), study.tables)
                    agreed[study.name] += not found
                    for difference in found[:3]:
                        print(f"seed {seed}, {study.name} {study.options}: {difference}", flush=True)
    for name, number in agreed.items():
        print(f"{name}: {number} of {count} agree")
    return int(any(number < count for number in agreed.values()))


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
