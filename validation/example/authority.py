"""An authority in Python, with the standard library only: authority.py READINGS.csv.

docs/authority-protocol.md describes the wire. It answers one request at a time, which the protocol allows.
"""

import csv
import hashlib
import json
import statistics
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

Json = dict[str, Any]
PROTOCOL = {"protocol": "weather-capability", "protocol_version": "1.0"}


class RefusalError(Exception):
    """A call that has no result."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.fault = {"code": code, "message": message}


@dataclass
class Call:
    """What one call stores and says about its result."""

    workspace: Path
    labels: Json = field(default_factory=dict)
    files: list[Json] = field(default_factory=list)

    def store(self, kind: str, folder: str, document: Json) -> Json:
        """Write a document under its own digest, all at once, and return its reference and path."""
        data = json.dumps(document, sort_keys=True, separators=(",", ":"), allow_nan=False).encode()
        digest = hashlib.sha256(data).hexdigest()
        path = f"{folder}/{digest}.json"
        (self.workspace / folder).mkdir(parents=True, exist_ok=True)
        partial = self.workspace / folder / f".partial-{digest}"
        partial.write_bytes(data)
        partial.replace(self.workspace / path)
        return {"ref": f"{kind}:sha256:{digest}", "path": path}


def readings() -> list[dict[str, str]]:
    with Path(sys.argv[1]).open(newline="", encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


def list_stations(call: Call) -> Json:
    call.labels["/stations"] = {"text": "station"}
    return {"stations": sorted({row["station"] for row in readings()})}


def summarise(call: Call, station: str) -> Json:
    rows = [row for row in readings() if row["station"] == station.lower()]
    if not rows:
        raise RefusalError("station_not_found", f"there is no station {station!r}")
    evidence = call.store("evidence", "evidence", {"readings": rows})
    call.files.append(evidence)
    call.labels = {
        "": {"text": rows[0]["station"]},
        "/mean_c": {"text": "mean temperature", "unit": "°C"},
        "/max_c": {"text": "highest temperature", "unit": "°C"},
    }
    values = [float(row["temperature_c"]) for row in rows]
    return {
        "station": rows[0]["station"],
        "mean_c": statistics.fmean(values),
        "max_c": max(values),
        "evidence_refs": [evidence["ref"]],
    }


def closed(**properties: Json) -> Json:
    return {"type": "object", "properties": properties, "required": list(properties), "additionalProperties": False}


TEXT, NUMBER = {"type": "string"}, {"type": "number"}
TEXTS = {"type": "array", "items": TEXT}
CAPABILITIES: dict[str, tuple[Callable[..., Json], Json]] = {
    "station.list": (
        list_stations,
        {
            "title": "List the stations",
            "description": "Name every station. It gives no readings.",
            "input_schema": closed(),
            "output_schema": closed(stations=TEXTS),
        },
    ),
    "station.summary": (
        summarise,
        {
            "title": "Summarise a station",
            "description": "Return a station's mean and highest temperature. It forecasts nothing.",
            "input_schema": closed(station={**TEXT, "examples": ["harbour"]}),
            "output_schema": closed(station=TEXT, mean_c=NUMBER, max_c=NUMBER, evidence_refs=TEXTS),
        },
    ),
}


def dispatch(call: Call, capability: str, arguments: Json) -> Json:
    if capability == "authority.describe":
        return {"contracts": [{"id": name, "effect": "read", **rest} for name, (_, rest) in CAPABILITIES.items()]}
    if capability not in CAPABILITIES:
        raise RefusalError("unsupported_capability", f"no capability is named {capability!r}")
    function, contract = CAPABILITIES[capability]
    names = contract["input_schema"]["required"]
    if set(arguments) != set(names) or not all(isinstance(value, str) for value in arguments.values()):
        raise RefusalError("invalid_arguments", f"{capability} takes exactly these texts: {names}")
    return function(call, **arguments)


def respond(line: bytes) -> Json | None:
    try:
        request = json.loads(line)
        if request.get("cancel"):
            return None  # its request was answered before this line was read
        request_id, capability, arguments = request["request_id"], request["capability"], dict(request["arguments"])
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        fault = {"code": "invalid_request", "message": f"cannot read the request: {error!r}"}
        return {"request_id": "invalid-request", "ok": False, "error": fault}
    call = Call(Path(request.get("workspace", ".")))
    try:
        outcome = {"result": dispatch(call, capability, arguments)}
    except RefusalError as refusal:
        outcome = {"error": refusal.fault}
    response = {"request_id": request_id, "ok": "result" in outcome, **outcome}
    if request.get("record"):
        record = {"schema": "capstone-record/1", "capability": capability, "arguments": arguments, **outcome}
        stored = call.store("result", "records", {**record, "labels": call.labels, "files": call.files})
        response.update(result=None, record_ref=stored["ref"])
    return response


if __name__ == "__main__":
    for request_line in sys.stdin.buffer:
        if request_line.strip() and (reply := respond(request_line)):
            print(json.dumps(PROTOCOL | reply), flush=True)
