import { runUrl, useApi, type List, type Step, type Tokens } from "../api";
import { formatCount, formatDuration } from "../format";
import { Await, Choice, Empty, Json, Pager, Problem, TurnChoice } from "../parts/basics";
import { adjust, here, link } from "../route";
import type { TabProps } from "./Run";

type Timeline = List<Step> & { kinds: string[]; tokens: Tokens; flaw: string };

const formatTokens = ({ input_tokens, output_tokens }: Tokens) =>
  input_tokens + output_tokens > 0 ? `${formatCount(input_tokens)} in, ${formatCount(output_tokens)} out` : "";

export function Trajectory({ run, query }: TabProps) {
  const { turn, kind, offset, event } = query;
  const timeline = useApi<Timeline>(runUrl(run.id, "/events", { turn, kind, offset }), run.version);
  const events = useApi<{ seq: number; type: string; time: string; data: unknown }[]>(
    event && runUrl(run.id, `/events/${Number(event)}`),
    run.version,
  );
  const handle = timeline.data?.items.find((step) => String(step.seq) === event)?.handle;
  const tokens = timeline.data && formatTokens(timeline.data.tokens);
  return (
    <>
      <div class="toolbar">
        <TurnChoice run={run} value={turn} />
        <Choice
          label="Show"
          value={kind}
          options={["", ["trouble", "Refusals, rejections and retries"], ...(timeline.data?.kinds ?? [])]}
          onChange={(kind) => adjust({ kind, offset: 0 })}
        />
        {tokens && <span class="muted grow end">Tokens: {tokens}</span>}
      </div>
      {timeline.data?.flaw && <Problem>The trajectory ends early: {timeline.data.flaw}</Problem>}
      <div class={event ? "split wide-first" : ""}>
        <div class="card flush">
          <Await loaded={timeline}>
            {({ items, total }) => (
              <>
                {total === 0 ? (
                  <Empty>Nothing of this kind happened.</Empty>
                ) : (
                  <Steps steps={items} chosen={event} withTokens={Boolean(tokens)} />
                )}
                <Pager total={total} offset={Number(offset ?? 0)} size={100} />
              </>
            )}
          </Await>
        </div>
        {event && (
          <aside class="card stack side" aria-label="Inspector">
            <div class="toolbar">
              <span class="grow">
                {handle && <a href={link(run.id, "evidence", { turn, call: handle })}>Open its result</a>}
              </span>
              <button onClick={() => adjust({ event: "" })}>Close</button>
            </div>
            <Await loaded={events}>
              {(recorded) =>
                recorded.map(({ seq, type, time, data }) => (
                  <section>
                    <h2>
                      {type}{" "}
                      <small class="muted">
                        event {seq}, {time}
                      </small>
                    </h2>
                    <Json value={data} />
                  </section>
                ))
              }
            </Await>
          </aside>
        )}
      </div>
    </>
  );
}

function Steps({ steps, chosen, withTokens }: { steps: Step[]; chosen?: string; withTokens: boolean }) {
  const start = steps[0]?.at_ms ?? 0;
  const span = Math.max(...steps.map((step) => step.at_ms + step.duration_ms)) - start || 1;
  const percent = (ms: number) => `${(100 * ms) / span}%`;
  return (
    <table class="rows timeline">
      <thead>
        <tr>
          <th class="numeric">At</th>
          <th>Event</th>
          <th>What</th>
          {withTokens && <th class="numeric">Tokens</th>}
          <th class="numeric">Took</th>
          <th class="lane">Timeline</th>
        </tr>
      </thead>
      <tbody>
        {steps.map((step) => (
          <tr key={step.seq} class={String(step.seq) === chosen ? "chosen" : ""}>
            <td class="numeric muted">{formatDuration(step.at_ms)}</td>
            <td>
              <a href={here({ event: step.seq })}>{step.type.replace(/\.(started|requested)$/, "")}</a>
            </td>
            <td class="lead">
              {step.handle && <code class="muted">{step.handle} </code>}
              {step.title.slice(0, 160)}{" "}
              <span class={step.troubled ? "trouble" : "muted"}>{step.outcome.slice(0, 240)}</span>
            </td>
            {withTokens && <td class="numeric">{formatTokens(step.tokens)}</td>}
            <td class="numeric">{step.duration_ms > 0 && formatDuration(step.duration_ms)}</td>
            <td class="lane">
              <i
                class={step.troubled ? "troubled" : step.type.split(".")[0]}
                style={{ marginLeft: percent(step.at_ms - start), width: percent(step.duration_ms) }}
              />
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
