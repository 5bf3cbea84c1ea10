import { useApi, useTicks, type List, type Run } from "../api";
import { formatCount, formatTime } from "../format";
import { Await, Badge, Choice, Empty, Pager } from "../parts/basics";
import { adjust, link, withQuery, type Route } from "../route";

const statuses = ["", "completed", "running", "interrupted", "failed", "unreadable", "answered", "declined"];

export function Runs({ query }: Pick<Route, "query">) {
  const runs = useApi<List<Run> & { all: number; applications: string[] }>(
    withQuery("api/runs", query),
    useTicks(2000),
  );
  const set = (name: string) => (value: string) => adjust({ [name]: value, offset: 0 });
  const date = (name: string, label: string) => (
    <label class="field">
      {label}
      <input type="date" defaultValue={query[name]} onInput={(event) => set(name)(event.currentTarget.value)} />
    </label>
  );
  return (
    <>
      <h1>Runs {runs.data && <span class="muted">{formatCount(runs.data.total)}</span>}</h1>
      <div class="toolbar">
        <input
          class="grow"
          type="search"
          aria-label="Search runs"
          placeholder="Search questions and run ids ( / )"
          defaultValue={query.q}
          onInput={(event) => set("q")(event.currentTarget.value)}
        />
        <Choice label="Status" value={query.status} options={statuses} onChange={set("status")} />
        <Choice
          label="Application"
          value={query.app}
          options={["", ...(runs.data?.applications ?? [])]}
          onChange={set("app")}
        />
        {date("from", "From")}
        {date("to", "To")}
      </div>
      <Await loaded={runs}>
        {({ items, total, all }) => (
          <div class="card flush">
            {all === 0 && (
              <Empty>
                There are no runs here yet. Ask something with <code>capstone ask "…"</code> and it will appear.
              </Empty>
            )}
            {all > 0 && total === 0 && <Empty>No run matches these filters.</Empty>}
            {total > 0 && <RunTable runs={items} />}
            <Pager total={total} offset={Number(query.offset ?? 0)} size={50} />
          </div>
        )}
      </Await>
    </>
  );
}

function RunTable({ runs }: { runs: Run[] }) {
  return (
    <table class="rows">
      <thead>
        <tr>
          <th>Question</th>
          <th>Status</th>
          <th>Application</th>
          <th class="numeric">Turns</th>
          <th>Started</th>
        </tr>
      </thead>
      <tbody>
        {runs.map((run) => (
          <tr key={run.id}>
            <td class="lead">
              <a href={link(run.id, "answer")}>{run.turns[0]?.question.slice(0, 200) || run.id}</a>
              <code class="muted">{run.id}</code>
            </td>
            <td>
              <Badge status={run.status === "completed" && run.turns.length === 1 ? run.turns[0].status : run.status} />
            </td>
            <td>{run.application}</td>
            <td class="numeric">{run.turns.length}</td>
            <td>{formatTime(run.started)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
