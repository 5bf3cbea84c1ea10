"""Every analysis, as a call and as a question, for the section on interfaces."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Study:
    """One operation on one of the tiled networks."""

    operation: str
    network: str
    question: str
    options: Mapping[str, object] = field(default_factory=dict)


T, D = "transmission", "distribution"
TEN, HUNDRED = list(range(1, 11)), list(range(100))
DAY = [round(0.8 + hour / 60, 3) for hour in range(24)]
FACTORS = ", ".join(map(str, DAY))
SIMULATED = {"simulate_seed": 0}

STUDIES = [
    Study("powerflow.ac", T, "What are the losses?"),
    Study("powerflow.dc", T, "What is the DC flow on line 5?"),
    Study("powerflow.three_phase", D, "What is the lowest phase B voltage?"),
    Study("contingency.ac", T, "Run N-1 on lines 0-99. What is the highest loading?", {"lines": HUNDRED}),
    Study("contingency.dc", T, "Run a DC N-1 on lines 0-99. What is the highest loading?", {"lines": HUNDRED}),
    Study("contingency.restoration", D, "Which outages of lines 0-99 cannot be restored?", {"lines": HUNDRED}),
    Study("timeseries.ac", D, f"Run a time series with load factors {FACTORS}", {"load_scaling": DAY}),
    Study(
        "timeseries.three_phase", D, f"Run a three-phase time series with load factors {FACTORS}", {"load_scaling": DAY}
    ),
    Study(
        "timeseries.contingency",
        T,
        "Run N-1 on lines 0-99 at every step of a time series with load factors 1, 1.001",
        {"lines": HUNDRED, "load_scaling": [1, 1.001]},
    ),
    Study("sensitivity.ptdf", T, "PTDF for buses 1-10", {"buses": TEN}),
    Study("sensitivity.lodf", T, "LODF for the outage of lines 1-10", {"outage_lines": TEN}),
    Study("sensitivity.voltage", T, "Voltage sensitivity"),
    Study("margin.transfer", T, "Transfer capability from bus 1 to bus 100", {"from_buses": [1], "to_buses": [100]}),
    Study("margin.hosting", D, "Hosting capacity at buses 1-10", {"buses": TEN}),
    Study("margin.loadability", T, "Loadability"),
    Study("short_circuit.iec60909", T, "What is the highest short-circuit current?"),
    Study("protection.static", D, "Do the fuses trip for a fault at bus 10?", {"scenario": "sc", "bus": 10}),
    Study("topology.path", T, "Shortest route from bus 0 to bus 150", {"source_bus": 0, "target_bus": 150}),
    Study("topology.neighbors", T, "Neighbours of bus 0", {"source_bus": 0}),
    Study("topology.distances", T, "Which bus is farthest from bus 0?", {"source_bus": 0}),
    Study("topology.unsupplied", T, "Which buses are unsupplied?"),
    Study("opf.ac", T, "AC OPF cost"),
    Study("opf.dc", T, "DC OPF cost"),
    Study("opf.secure_dc", T, "Secure OPF for the outages of lines 1-10", {"outage_lines": TEN}),
    Study("opf.redispatch", T, "Relieve line 148 to 50%", {"lines": [148], "max_loading_percent": 50}),
    Study("state_estimation.estimate", T, "State estimation with simulated measurements", SIMULATED),
    Study("state_estimation.chi2", T, "Chi-squared test with simulated measurements", SIMULATED),
    Study("state_estimation.remove_bad_data", T, "Remove bad data with simulated measurements", SIMULATED),
    Study("state_estimation.observability", T, "Observability with simulated measurements", SIMULATED),
    Study(
        "equivalent.reduce",
        D,
        "Ward equivalent with boundary bus 1 and internal bus 0",
        {"equivalent_type": "ward", "boundary_buses": [1], "internal_buses": [0]},
    ),
    Study("diagnostic.run", T, "Diagnose it"),
]
