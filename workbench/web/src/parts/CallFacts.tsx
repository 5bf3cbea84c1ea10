import type { CallDetail } from "../api";
import { formatDuration, shortRef } from "../format";
import { link } from "../route";
import { Json } from "./basics";

/** Says where a result came from. */
export function CallFacts({
  run,
  detail: { call, binding, state, file, arguments: given },
}: {
  run: string;
  detail: CallDetail;
}) {
  return (
    <dl class="facts">
      <dt>Call</dt>
      <dd>
        <a href={link(run, "trajectory", { turn: call.turn, event: call.seq })}>{call.title}</a>{" "}
        <span class="muted">
          on {binding}, {formatDuration(call.duration_ms)}
        </span>
      </dd>
      {state && (
        <>
          <dt>Revision</dt>
          <dd>
            <a href={link(run, "context", { state: shortRef(state.ref) })}>
              {state.name} {shortRef(state.ref)}
            </a>
          </dd>
        </>
      )}
      <dt>Record</dt>
      <dd>
        <code>{file}</code>
      </dd>
      <dt>Arguments</dt>
      <dd>
        <Json value={given} />
      </dd>
    </dl>
  );
}
