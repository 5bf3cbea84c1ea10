import { useState } from "preact/hooks";
import { runUrl, useApi, type Brief, type List, type Run } from "../api";
import { Await, Choice, Empty } from "../parts/basics";
import { callTitle, richest, View } from "../parts/View";
import { adjust, withQuery } from "../route";
import type { TabProps } from "./Run";

interface Side {
  run: string;
  calls: ReturnType<typeof useApi<List<Brief>>>;
  brief?: Brief;
  view: number;
}

export function Compare({ run, query }: TabProps) {
  const [search, setSearch] = useState("");
  const runs = useApi<List<Run>>(withQuery("api/runs", { q: search }));
  const otherRun = query.other_run ?? run.id;
  const ownCalls = useApi<List<Brief>>(runUrl(run.id, "/calls"), run.version);
  const otherCalls = useApi<List<Brief>>(runUrl(otherRun, "/calls"), run.version);
  const [own, others] = [ownCalls.data?.items ?? [], otherCalls.data?.items ?? []];

  const first = own.find(({ call }) => call.handle === query.call) ?? richest(own);
  const left: Side = { run: run.id, calls: ownCalls, brief: first, view: Number(query.view ?? 0) };
  // Until one is chosen, the right side shows the same view of another result that has it.
  const title = first?.views.at(left.view)?.title;
  const alike = others.filter(({ views }) => views.some((view) => view.title === title));
  const second =
    others.find(({ call }) => call.handle === query.other_call) ??
    alike.findLast(({ ref }) => ref !== first?.ref) ??
    alike.at(-1) ??
    richest(others);
  const sameView = Math.max(0, second?.views.findIndex((view) => view.title === title) ?? 0);
  const right: Side = { run: otherRun, calls: otherCalls, brief: second, view: Number(query.other_view ?? sameView) };

  const names = new Map(
    [run, ...(runs.data?.items ?? [])].map(({ id, turns }) => [id, `${id} · ${turns[0]?.question.slice(0, 60) ?? ""}`]),
  );
  if (!names.has(otherRun)) names.set(otherRun, otherRun);
  const isTable = ({ brief, view }: Side) => brief?.views.at(view)?.kind === "table";
  return (
    <>
      <div class="toolbar">
        <Choice
          label="Compare with"
          value={otherRun}
          options={[...names]}
          onChange={(other_run) => adjust({ other_run, other_call: "", other_view: "" })}
        />
        <input
          type="search"
          aria-label="Narrow the runs to choose from"
          placeholder="Narrow the runs"
          onInput={(event) => setSearch(event.currentTarget.value)}
        />
      </div>
      <div class="split even">
        <Pane side={left} name="Left" prefix="" />
        <Pane side={right} name="Right" prefix="other_" />
      </div>
      {first && second && isTable(left) && isTable(right) && (
        <section class="card stack" aria-label="Difference">
          <h2>Right minus left, by index</h2>
          <View
            run={right.run}
            brief={second}
            view={right.view}
            base={{ base_run: left.run, base_call: first.call.handle, base_view: String(left.view) }}
          />
        </section>
      )}
    </>
  );
}

function Pane({ side: { run, calls, brief, view }, name, prefix }: { side: Side; name: string; prefix: string }) {
  return (
    <section class="card stack" aria-label={name}>
      <Await loaded={calls}>
        {({ items }) =>
          brief ? (
            <>
              <div class="toolbar">
                <Choice
                  label="Result"
                  value={brief.call.handle}
                  options={items.map((b): [string, string] => [b.call.handle, callTitle(b)])}
                  onChange={(call) => adjust({ [`${prefix}call`]: call, [`${prefix}view`]: "" })}
                />
                <Choice
                  label="View"
                  value={String(view)}
                  options={brief.views.map(({ title }, at): [string, string] => [String(at), title])}
                  onChange={(at) => adjust({ other_view: "", [`${prefix}view`]: at })}
                />
              </div>
              <View run={run} brief={brief} view={view} />
            </>
          ) : (
            <Empty>This run has no results.</Empty>
          )
        }
      </Await>
    </section>
  );
}
