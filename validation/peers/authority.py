"""Call a serving gridctl from Python."""

from __future__ import annotations

import json
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from peers.gridctl import BIN, RefusedError

Call = Callable[..., dict[str, Any]]


@contextmanager
def serving() -> Iterator[Call]:
    """Yield call(capability, **arguments), which returns a result, from an authority with an empty workspace."""
    with (
        tempfile.TemporaryDirectory() as folder,
        subprocess.Popen(
            [str(BIN / "gridctl"), "serve", "--workspace", folder], stdin=subprocess.PIPE, stdout=subprocess.PIPE
        ) as process,
    ):

        def call(capability: str, **arguments: object) -> dict[str, Any]:
            if process.stdin is None or process.stdout is None:
                raise RefusedError("gridctl has no pipes")
            request = {"request_id": "1", "capability": capability, "arguments": arguments}
            process.stdin.write(json.dumps(request).encode() + b"\n")
            process.stdin.flush()
            response = next(reply for reply in map(json.loads, process.stdout) if "ok" in reply)
            if not response["ok"]:
                raise RefusedError(response["error"]["message"])
            result: dict[str, Any] = response["result"]
            return result

        yield call
