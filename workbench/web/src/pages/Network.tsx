import { claimsOf, runUrl, useApi, type Brief, type List, type Turn } from "../api";
import { Await, Choice, Empty, TurnChoice } from "../parts/basics";
import { callTitle, View } from "../parts/View";
import { adjust } from "../route";
import type { TabProps } from "./Run";

export function Network({ run, query }: TabProps) {
  const calls = useApi<List<Brief>>(runUrl(run.id, "/calls", { with: "graph" }), run.version);
  const briefs = calls.data?.items ?? [];
  // A follow-up may only read an earlier turn's result.
  const latest = briefs.findLast(({ call }) => call.turn <= Number(query.turn ?? Infinity));
  const brief = briefs.find(({ call }) => call.handle === query.call) ?? latest;
  const number = Number(query.turn ?? brief?.call.turn ?? 0);
  const turns = useApi<List<Turn>>(number ? runUrl(run.id, "/turns", { offset: number - 1 }) : undefined, run.version);
  const turn = turns.data?.items.find((turn) => turn.number === number);
  return (
    <Await loaded={calls}>
      {() => (
        <>
          <div class="toolbar">
            <TurnChoice run={run} value={query.turn} />
            {brief && (
              <Choice
                label="Result"
                value={brief.call.handle}
                options={briefs.map((b): [string, string] => [b.call.handle, callTitle(b)])}
                onChange={(call) => adjust({ call })}
              />
            )}
          </div>
          {brief ? (
            <div class="card tall">
              <View
                run={run.id}
                brief={brief}
                view={brief.views.findIndex(({ kind }) => kind === "graph")}
                labels={turn ? claimsOf(turn).map(({ label }) => label) : []}
              />
            </div>
          ) : (
            <Empty>No result so far has a diagram.</Empty>
          )}
        </>
      )}
    </Await>
  );
}
