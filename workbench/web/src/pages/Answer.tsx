import { useEffect, useRef } from "preact/hooks";
import { claimsOf, runUrl, useApi, type CallDetail, type Claim, type List, type Part, type Turn } from "../api";
import { formatCell, unitSymbol } from "../format";
import { Await, Badge, Empty, Pager, Problem } from "../parts/basics";
import { CallFacts } from "../parts/CallFacts";
import { View } from "../parts/View";
import { adjust, here, link } from "../route";
import type { TabProps } from "./Run";

const pageSize = 20;

export function Answer({ run, query }: TabProps) {
  const offset = Math.floor((Number(query.turn ?? 1) - 1) / pageSize) * pageSize;
  const turns = useApi<List<Turn>>(runUrl(run.id, "/turns", { offset }), run.version);
  const chosen = turns.data?.items.find((turn) => String(turn.number) === query.turn);
  const claim =
    chosen && claimsOf(chosen).find(({ ref, path }) => chosen.handles[ref] === query.call && path === query.path);
  useEffect(
    () => document.getElementById(`turn-${query.turn}`)?.scrollIntoView({ block: "nearest" }),
    [chosen?.number],
  );
  return (
    <div class={claim ? "split" : "narrow"}>
      <div class="stack">
        <Await loaded={turns}>
          {({ items, total }) => (
            <>
              {total === 0 && <Empty>No question was asked in this run. Its calls are under Evidence.</Empty>}
              {items.map((turn) => (
                <TurnCard key={turn.number} run={run.id} live={run.status === "running"} turn={turn} chosen={claim} />
              ))}
              <Pager
                total={total}
                offset={offset}
                size={pageSize}
                onChange={(offset) => adjust({ turn: offset + 1, call: "", path: "" })}
              />
            </>
          )}
        </Await>
      </div>
      {claim && <ClaimPanel run={run.id} handle={query.call ?? ""} turn={query.turn} claim={claim} />}
    </div>
  );
}

function TurnCard({ run, live, turn, chosen }: { run: string; live: boolean; turn: Turn; chosen?: Claim }) {
  const { answer } = turn;
  const show = (parts: Part[]) =>
    parts.map(({ text, claim }) =>
      claim ? (
        <a
          class="claim"
          href={here({ turn: turn.number, call: turn.handles[claim.ref], path: claim.path })}
          title={claim.label}
          aria-current={claim.ref === chosen?.ref && claim.path === chosen.path}
        >
          {text || "(empty)"}
        </a>
      ) : (
        text
      ),
    );
  return (
    <article class="card stack" id={`turn-${turn.number}`} lang={answer.language || undefined}>
      <div class="toolbar top-aligned">
        <span class="number">{turn.number}</span>
        <h2 class="grow">{turn.question}</h2>
        <Badge status={turn.status || (live ? "running" : "interrupted")} />
      </div>
      {turn.flaw && <Problem>This answer cannot be tied to its evidence: {turn.flaw}</Problem>}
      <p class="prose">{show(answer.text)}</p>
      {answer.tables.map(([header, ...rows]) => (
        <div class="scroll">
          <table>
            <thead>
              <tr>
                {header.map((cell) => (
                  <th>{show(cell)}</th>
                ))}
              </tr>
            </thead>
            <tbody>
              {rows.map((row) => (
                <tr>
                  {row.map((cell) => (
                    <td>{show(cell)}</td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      ))}
      {answer.reading.length > 0 && <p class="muted">{show(answer.reading)}</p>}
      {answer.quoted.length > 0 && (
        <p class="muted" lang="en">
          Quoted from a question or a guide, not computed: {answer.quoted.join(", ")}
        </p>
      )}
      <div class="toolbar links" lang="en">
        {["Trajectory", "Evidence", "Network"].map((tab) => (
          <a href={link(run, tab.toLowerCase(), { turn: turn.number })}>{tab} of this turn</a>
        ))}
      </div>
    </article>
  );
}

function ClaimPanel({ run, handle, turn, claim }: { run: string; handle: string; turn?: string; claim: Claim }) {
  const detail = useApi<CallDetail>(runUrl(run, `/calls/${encodeURIComponent(handle)}`, { path: claim.path }));
  const panel = useRef<HTMLElement>(null);
  useEffect(() => panel.current?.focus({ preventScroll: true }), [claim.ref, claim.path]);
  const close = () => {
    document.querySelector<HTMLElement>("a.claim[aria-current=true]")?.focus();
    adjust({ call: "", path: "" });
  };
  return (
    <aside
      class="card stack side"
      aria-label="Evidence for the claim"
      ref={panel}
      tabIndex={-1}
      onKeyDown={(event) => event.key === "Escape" && close()}
    >
      <div class="toolbar top-aligned">
        <div class="grow">
          <p class="big">
            {typeof claim.value === "number" ? claim.value : formatCell(claim.value)}{" "}
            <span class="muted">{unitSymbol(claim.unit)}</span>
          </p>
          <p>{claim.label}</p>
        </div>
        <button onClick={close}>Close</button>
      </div>
      <Await loaded={detail}>
        {(data) => (
          <>
            {data.cell && <View run={run} brief={data} view={data.cell.view} cell={data.cell} />}
            <CallFacts run={run} detail={data} />
            <a href={link(run, "evidence", { turn, call: handle })}>All results of this call</a>
          </>
        )}
      </Await>
    </aside>
  );
}
