"""The tool loop and conversations.

A scripted model takes no time, so what remains is ours. The cost of a tool call is the growth in a run's wall-clock
time from one call to 201, each in a step of its own: checking the arguments, the trips to the pack and the authority,
storing and admitting the record, the trajectory and syncing it all. "Over HTTP" adds building each request, the
provider's SDK and a loopback server in Python. A turn's time is read from the trajectory, from one turn's start to the
next, as the median of 20 turns.
"""

from __future__ import annotations

import json
import os
import statistics
import subprocess
import tempfile
import threading
from collections.abc import Iterator
from datetime import datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import pairwise
from pathlib import Path

from bench import Row, best_ms
from peers.gridctl import BIN

QUESTION = "Run an AC power flow on case39 and report active power losses."
ANSWER = "It has {{r1:/counts/buses}} buses."
OPEN = ("grid_context_open", {"model_id": "case300"})


def calls(count: int) -> list[tuple[str, dict[str, str]]]:
    """Return calls that all differ, so that each stores a record of its own."""
    element = {"context_ref": "{{r1:/context_ref}}", "kind": "bus", "namespace": "pandapower_index"}
    return [OPEN] + [("grid_model_element_get", {**element, "identifier": str(i)}) for i in range(count - 1)]


def agent(folder: str, *args: str) -> None:
    """Run grid-agent, and raise unless it answered every turn."""
    environment = {"PATH": os.environ["PATH"], "GRID_AGENT_LLM_MAX_STEPS": "1000", "GRID_AGENT_LLM_MAX_TOKENS": "1e9"}
    command = [str(BIN / "grid-agent"), *args, "--output", "composite"]
    output = subprocess.check_output(command, cwd=folder, env=environment, stderr=subprocess.DEVNULL)
    if any(turn["status"] != "answered" for turn in json.loads(output)["core"]["turns"]):
        raise AssertionError(f"a turn was not answered: {output[:500]!r}")


def scripted_ms(folder: str, count: int) -> float:
    """Time a run of this many calls with the built-in scripted model."""
    steps = [{"calls": [{"tool": tool, "arguments": arguments}]} for tool, arguments in calls(count)]
    script = {"schema": "capstone-script/1", "steps": [*steps, {"answer": ANSWER}]}
    Path(folder, "script.json").write_text(json.dumps(script))
    return best_ms(lambda: agent(folder, "run", "--provider", "script", "--model", "script.json", QUESTION))


def served_ms(folder: str, count: int) -> float:
    """Time the same run against a Chat Completions server."""
    steps = calls(count)

    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def do_POST(self) -> None:
            step = self.rfile.read(int(self.headers["Content-Length"])).count(b'"tool_call_id"')
            delta: dict[str, object] = {"content": ANSWER}
            if step < len(steps):
                function = {"name": steps[step][0], "arguments": json.dumps(steps[step][1])}
                delta = {"tool_calls": [{"index": 0, "id": f"c{step}", "function": function}]}
            body = f"data: {json.dumps({'choices': [{'delta': delta, 'finish_reason': 'stop'}]})}\n\n".encode()
            self.wfile.write(b"HTTP/1.1 200 OK\r\nContent-Length: %d\r\n\r\n%s" % (len(body), body))

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}"
        time = best_ms(lambda: agent(folder, "run", "--provider", "llama.cpp", "--base-url", address, QUESTION))
        server.shutdown()
    return time


def turn_times(folder: str) -> list[float]:
    """Return the milliseconds that each of 200 offline turns took."""
    Path(folder, "turns.txt").write_text(f"{QUESTION}\n" * 201)
    agent(folder, "analysis", "--offline", "--instructions", "turns.txt", "--question-id", "long")
    events = map(json.loads, Path(folder, "runs/long/core/events.jsonl").read_text().splitlines())
    starts = [datetime.fromisoformat(event["time"]) for event in events if event["type"] == "turn.started"]
    return [1000 * (end - start).total_seconds() for start, end in pairwise(starts)]


def measure() -> Iterator[Row]:
    """Time a tool call, and early and late turns."""
    with tempfile.TemporaryDirectory() as folder:
        for case, run_ms, more in (("scripted model", scripted_ms, 200), ("over HTTP, 20 calls", served_ms, 20)):
            yield Row("One tool call", case, (run_ms(folder, 1 + more) - run_ms(folder, 1)) / more, goal="under 3 ms")
        times = turn_times(folder)
        yield Row("One turn of a conversation", "turns 2 to 21", statistics.median(times[1:21]))
        yield Row("One turn of a conversation", "turns 181 to 200", statistics.median(times[-20:]), goal="no slower")
