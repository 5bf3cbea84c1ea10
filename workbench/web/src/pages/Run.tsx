import { useEffect, useState } from "preact/hooks";
import { runUrl, useApi, useTicks, type Run, type Verification } from "../api";
import { counted, formatTime } from "../format";
import { Await, Badge, Problem } from "../parts/basics";
import { link, type Route } from "../route";
import { Answer } from "./Answer";
import { Compare } from "./Compare";
import { Context } from "./Context";
import { Evidence } from "./Evidence";
import { Network } from "./Network";
import { Trajectory } from "./Trajectory";

export interface TabProps {
  run: Run;
  query: Route["query"];
}

const tabs = Object.entries({ Answer, Trajectory, Context, Evidence, Network, Compare });

export function RunPage({ run: id, tab, query }: Route) {
  const [live, setLive] = useState(false);
  const run = useApi<Run>(runUrl(id), useTicks(live ? 700 : 0));
  useEffect(() => setLive(run.data?.status === "running"), [run.data?.status]);
  const settled = run.data && run.data.status !== "running";
  const verification = useApi<Verification>(settled ? runUrl(id, "/verify") : undefined);
  const [current, Tab] = tabs.find(([name]) => name.toLowerCase() === tab) ?? tabs[0];
  const checked = verification.data;
  return (
    <Await loaded={run}>
      {(data) => (
        <>
          <div class="toolbar heading">
            <a href="#/">Runs</a>
            <span class="muted">/</span>
            <h1>{id}</h1>
            {data.status !== checked?.state && data.status !== "completed" && <Badge status={data.status} />}
            {checked && (
              <span id="verification" class={`badge ${checked.state}`} title={`Seal ${checked.seal}`}>
                {checked.state === "intact" ? "✓ verified intact" : checked.state}
              </span>
            )}
            <span class="muted grow end">
              {data.application} · {formatTime(data.started)}
              {checked &&
                ` · checked ${counted(checked.files, "file")}, ${counted(checked.events, "event")}, ${counted(checked.claims, "claim")}`}
            </span>
          </div>
          {verification.problem && <Problem>This run cannot be verified: {verification.problem}</Problem>}
          {checked?.state === "damaged" && (
            <Problem>
              <b>This run is damaged. Do not rely on its answers.</b>
              <ul>
                {checked.problems.slice(0, 10).map(({ file, message }) => (
                  <li>
                    <code>{file}</code>: {message}
                  </li>
                ))}
                {checked.problems.length > 10 && <li>and {checked.problems.length - 10} more</li>}
              </ul>
            </Problem>
          )}
          <nav class="tabs" aria-label="Views of the run">
            {tabs.map(([name]) => (
              <a
                href={link(id, name.toLowerCase(), { turn: query.turn })}
                aria-current={name === current ? "page" : undefined}
              >
                {name}
              </a>
            ))}
          </nav>
          <Tab run={data} query={query} />
        </>
      )}
    </Await>
  );
}
