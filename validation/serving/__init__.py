"""Check `capstone serve` with other people's clients."""

from __future__ import annotations

import math
from collections.abc import Awaitable, Callable
from typing import Any

Call = Callable[[str, dict[str, Any]], Awaitable[dict[str, Any]]]

# pandapower 3.4.0: the losses of lines and transformers in case39.
LOSSES_MW = 43.641126
QUESTION = "What are the active power losses of case39?"


def require(holds: object, what: object) -> None:
    """Fail with what was seen."""
    if not holds:
        raise AssertionError(what)


def require_losses(answer: dict[str, Any]) -> None:
    """Check that an answer leads with the losses."""
    require(math.isclose(answer["claims"][0]["value"], LOSSES_MW, rel_tol=1e-6), answer)


async def study(call: Call) -> str:
    """Find a tool, solve a network, have two drafts checked and ask on. Return the run's id."""
    found = await call("find_tools", {"query": "open network context"})
    require("grid_context_open" in [match.get("tool") for match in found["matches"]], found)
    described = await call("describe_tool", {"name": "grid_context_open"})
    require("model_id" in described["input_schema"]["properties"], described)

    opened = await call("call_tool", {"name": "grid_context_open", "arguments": {"model_id": "case39"}})
    run = {"run_id": opened["run_id"]}
    arguments = {"context_ref": opened["result"]["context_ref"]}
    flow = await call("call_tool", run | {"name": "analysis.powerflow.ac.run", "arguments": arguments})

    draft = run | {"question": QUESTION}
    invented = await call("check_answer", draft | {"answer": "The losses are 43.64 MW."})
    require(invented["error"]["code"] == "answer_rejected", invented)
    slot = "{{" + flow["handle"] + ":/summary/total_active_loss_mw}}"
    require_losses(await call("check_answer", draft | {"answer": f"The losses are {slot}."}))

    require_losses(await call("ask", run | {"question": QUESTION}))
    after = await call("ask", run | {"question": "Take line 11 out of service. What are the losses then?"})
    require(after["status"] == "answered" and after["claims"][0]["value"] != LOSSES_MW, after)
    return str(opened["run_id"])
