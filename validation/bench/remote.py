"""Binding a large API.

Wall-clock time of the `capstone add openapi` process on a generated OpenAPI document, in which each resource has five
operations and two schemas that refer to each other. A call is the whole `capstone call` process: starting the pack and
the authority, reading the lock file, checking that the document is unchanged, and one request to a loopback server.
"""

from __future__ import annotations

import json
import subprocess
import tempfile
import threading
from collections.abc import Iterator
from functools import partial
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from bench import Row, best_ms
from peers.gridctl import BIN

RESOURCE = """
  /things@:
    get:
      operationId: listThings@
      summary: List the things of kind @
      parameters:
        - {name: page, in: query, schema: {type: integer, minimum: 1}}
        - {name: tags, in: query, explode: false, schema: {type: array, items: {type: string}}}
      responses: {"200": {description: Some, content: {application/json: {schema: {type: array, items: THING}}}}}
    post: {operationId: createThing@, summary: Create a thing, requestBody: BODY, responses: {"201": BODY}}
  /things@/{id}:
    parameters: [{name: id, in: path, required: true, schema: {type: integer}}]
    get: {operationId: getThing@, summary: Get a thing, responses: {"200": BODY}}
    put: {operationId: replaceThing@, summary: Replace a thing, requestBody: BODY, responses: {"200": BODY}}
    delete: {operationId: deleteThing@, summary: Delete a thing, responses: {"204": {description: Gone}}}"""
SCHEMAS = """
    Thing@:
      type: object
      required: [name]
      properties:
        id: {type: integer, readOnly: true}
        name: {type: string, maxLength: 80, description: What people call it.}
        price: {type: number, minimum: 0}
        state: {type: string, enum: [new, used, broken]}
        parts: {type: array, items: {$ref: "#/components/schemas/Part@"}}
    Part@:
      type: object
      properties: {count: {type: integer}, note: {type: string, nullable: true}, of: THING}"""


def document(operations: int) -> str:
    """Return an OpenAPI document with this many operations."""

    def repeated(template: str) -> str:
        template = template.replace("BODY", "{description: One, content: {application/json: {schema: THING}}}")
        template = template.replace("THING", '{$ref: "#/components/schemas/Thing@"}')
        return "".join(template.replace("@", str(i)) for i in range(operations // 5))

    head = 'openapi: 3.0.3\ninfo: {title: Things, version: "1"}\n'
    return f"{head}paths:{repeated(RESOURCE)}\ncomponents:\n  schemas:{repeated(SCHEMAS)}\n"


class Things(BaseHTTPRequestHandler):
    """Answers every request with one thing."""

    def do_GET(self) -> None:
        """Send the thing."""
        self.send_response(200)
        self.end_headers()
        self.wfile.write(b'{"name": "anvil"}')

    def log_message(self, format: str, *args: object) -> None:
        """Stay quiet."""


def capstone(folder: str, *args: str) -> str:
    """Run capstone, and return what it printed."""
    return subprocess.check_output([str(BIN / "capstone"), *args], cwd=folder, text=True, stderr=subprocess.DEVNULL)


def add(folder: str, url: str, operations: int) -> None:
    """Bind the folder's document anew."""
    for name in ("capstone.yaml", "api.source.yaml"):
        Path(folder, name).unlink(missing_ok=True)
    printed = capstone(folder, "add", "openapi", "api", "--spec", "api.yaml", "--base-url", url)
    if not printed.startswith(f"Published {operations}:"):
        raise AssertionError(printed[:200])


def measure() -> Iterator[Row]:
    """Add documents of three sizes, and call one operation of each."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Things) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        for operations, rounds in ((10, 5), (1_000, 3), (10_000, 1)):
            with tempfile.TemporaryDirectory() as folder:
                Path(folder, "api.yaml").write_text(document(operations))
                case, goal = f"{operations:,} operations", "under 2 s" if operations == 1_000 else ""
                adding = partial(add, folder, f"http://127.0.0.1:{server.server_port}", operations)
                yield Row("Add an OpenAPI document", case, best_ms(adding, rounds), goal=goal)
                call = partial(capstone, folder, "call", "--app", "capstone.yaml", "get_thing1", '{"id": 1}')
                if json.loads(call()) != {"data": {"name": "anvil"}}:
                    raise AssertionError("the call gave another result")
                yield Row("Call one operation", case, best_ms(call, rounds))
        server.shutdown()
