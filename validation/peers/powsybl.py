"""Make RAW and CGMES samples with pypowsybl, and compare our voltages with its own."""

from __future__ import annotations

import io
import json
import re
import zipfile
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd
import pypowsybl

from peers import octave

NETWORKS = (
    "ieee14 ieee57 ieee118 ieee300 micro_grid_be_network micro_grid_nl_network eurostag_tutorial_example1_network "
    "four_substations_node_breaker_network metrix_tutorial_six_buses_network"
)

# Samples that cannot agree, without their version, and why.
AVERAGED = "the export averages the end admittances of lines between voltage levels, and pypowsybl finds no solution"
KNOWN = {"ieee118.zip": AVERAGED, "ieee300.zip": AVERAGED}


def run(network: pypowsybl.network.Network, slack: str | None = None) -> bool:
    """Solve with our defaults: one slack, no reactive limits, and taps and shunts as saved."""
    settings = {
        "newtonRaphsonConvEpsPerEq": "1e-9",
        "lowImpedanceThreshold": "1e-9",
        "minPlausibleTargetVoltage": "0.5",
    }
    settings |= {"maxPlausibleTargetVoltage": "1.5", "generatorsWithZeroMwTargetAreNotStarted": "false"}
    settings |= {"useLoadModel": "true"}
    if slack:
        settings |= {"slackBusSelectionMode": "NAME", "slackBusesIds": slack}
    parameters = pypowsybl.loadflow.Parameters(
        distributed_slack=False,
        use_reactive_limits=False,
        read_slack_bus=not slack,
        voltage_init_mode=pypowsybl.loadflow.VoltageInitMode.DC_VALUES,
        provider_parameters=settings,
    )
    return bool(pypowsybl.loadflow.run_ac(network, parameters)[0].status.name == "CONVERGED")


def add_base_voltages(archive: Path, network: pypowsybl.network.Network) -> None:
    """Define the base voltages that an export leaves to a boundary set which it does not write."""
    with zipfile.ZipFile(archive) as files:
        contents = {name: files.read(name).decode() for name in files.namelist()}
    name = next(name for name in contents if name.endswith("_EQ.xml"))
    nominal = network.get_voltage_levels().nominal_v
    levels = r'<cim:VoltageLevel rdf:ID="_([^"]+)">.*?BaseVoltage rdf:resource="#([^"]+)"'
    for level, base in re.findall(levels, contents[name], re.DOTALL):
        if f'rdf:ID="{base}"' not in contents[name]:
            value = f"<cim:BaseVoltage.nominalVoltage>{nominal[level]}</cim:BaseVoltage.nominalVoltage>"
            added = f'<cim:BaseVoltage rdf:ID="{base}">{value}</cim:BaseVoltage></rdf:RDF>'
            contents[name] = contents[name].replace("</rdf:RDF>", added)
    with zipfile.ZipFile(archive, "w") as files:
        for name, content in contents.items():
            files.writestr(name, content)


def samples(folder: Path) -> list[Path]:
    """Return the RAW files that ANDES ships, and pypowsybl's networks in each format that it writes."""
    files = sorted((octave.package("andes") / "cases").rglob("*.raw"))
    for name in NETWORKS.split():
        network, stem = getattr(pypowsybl.network, f"create_{name}")(), name.removesuffix("_network")
        pypowsybl.loadflow.run_ac(network)  # with a distributed slack and reactive limits, as users save them
        for version in ("16", "100"):
            files.append(folder / f"{stem}_{version}.zip")
            network.save(files[-1], "CGMES", {"iidm.export.cgmes.cim-version": version})
            add_base_voltages(files[-1], network)
        files.append(folder / f"{stem}_35.raw")
        network.save(files[-1], "PSS/E")
    return files


def table(tables: Path, name: str) -> pd.DataFrame:
    frame = json.loads(tables.read_text())["_object"].get(name)
    return pd.read_json(io.StringIO(frame["_object"]), orient="split", dtype=False) if frame else pd.DataFrame()


def their_buses(network: pypowsybl.network.Network, file: Path, tables: Path) -> dict[int, str]:
    """Map our bus indices to the buses of pypowsybl's bus view."""
    if file.suffix == ".raw":
        buses = network.get_bus_breaker_view_buses().bus_id
        return {int(name[1:]): bus for name, bus in buses.items() if name[1:].isdigit() and bus}
    found = {}
    elements = [network.get_generators(), network.get_loads(), network.get_static_var_compensators()]
    at = pd.concat([e.bus_id for e in elements] + [network.get_lines().bus1_id])
    for name in ("ext_grid", "gen", "sgen", "load", "line"):
        for _, row in table(tables, name).iterrows():
            if at.get(row.origin_id):
                found[int(row.from_bus if name == "line" else row.bus)] = at[row.origin_id]
    return found


def distance(ours: pd.DataFrame | None, theirs: pd.DataFrame, reference: int) -> float:
    """Return the largest gap in magnitude or in radians, with angles measured from one bus."""
    theirs = theirs.dropna(subset="vm_pu")
    if ours is None or reference not in theirs.index:
        return np.inf
    gaps = ours.reindex(theirs.index)[["vm_pu", "va_degree"]] - theirs[["vm_pu", "va_degree"]]
    angles = np.radians((gaps.va_degree - gaps.va_degree[reference] + 180) % 360 - 180)
    return float(np.nan_to_num(np.maximum(gaps.vm_pu.abs(), angles.abs()), nan=np.inf).max())


def peer_gap(file: Path, tables: Path, ours: pd.DataFrame | None, slacks: list[int]) -> float:
    """Return how far our solution is from pypowsybl's: infinitely, if it cannot read or solve the file."""
    try:
        # We leave a stored mismatch to the slack, where pypowsybl would make a load of it.
        network = pypowsybl.network.load(file, {"iidm.import.cgmes.convert-sv-injections": "false"})
    except pypowsybl.PyPowsyblError:
        return np.inf
    mapping, main = their_buses(network, file, tables), network.get_buses().synchronous_component == 0
    slack = next((bus for bus in slacks if main.get(mapping.get(bus), False)), slacks[0])
    if file.suffix == ".zip":  # it starts from the hypothesis, and we from the solved dispatch
        for machine in table(tables, "gen").itertuples():
            if machine.origin_id in network.get_generators().index:
                network.update_generators(id=machine.origin_id, target_p=float(machine.p_mw))
    if slack not in mapping or not run(network, mapping[slack]):
        return np.inf
    buses = network.get_buses()[main]
    nominal = network.get_voltage_levels().nominal_v[buses.voltage_level_id].to_numpy()
    theirs = pd.DataFrame({"vm_pu": buses.v_mag / nominal, "va_degree": buses.v_angle})
    return distance(ours, theirs.reindex(mapping.values()).set_axis(list(mapping)), slack)


def gaps(file: Path, tables: Path, solve: Callable[..., pd.DataFrame | None]) -> dict[str, float]:
    """Return how far our solution is from pypowsybl's and from the stored one. tables is the file as our JSON."""
    ours, slacks = solve(file), [int(bus) for bus in table(tables, "ext_grid").bus]
    found = {"pypowsybl": peer_gap(file, tables, ours, slacks)}
    stored = table(tables, "res_bus")
    if len(stored):
        limited = solve(file, enforce_q_lims=True, release_q_lims=True)
        found["the stored state"] = distance(ours, stored, slacks[0])
        found["that with reactive limits"] = distance(limited, stored, slacks[0])
    return found
