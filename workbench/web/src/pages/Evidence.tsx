import { runUrl, useApi, type Brief, type CallDetail, type List } from "../api";
import { Await, Empty, Pager, TurnChoice } from "../parts/basics";
import { CallFacts } from "../parts/CallFacts";
import { richest, View } from "../parts/View";
import { here, link } from "../route";
import type { TabProps } from "./Run";

export function Evidence({ run, query }: TabProps) {
  const calls = useApi<List<Brief>>(runUrl(run.id, "/calls", { turn: query.turn, offset: query.offset }), run.version);
  const handle = query.call ?? richest(calls.data?.items ?? [])?.call.handle;
  const detail = useApi<CallDetail>(handle && runUrl(run.id, `/calls/${encodeURIComponent(handle)}`));
  const view = Number(query.view ?? 0);
  return (
    <>
      <div class="toolbar">
        <TurnChoice run={run} value={query.turn} />
      </div>
      <Await loaded={calls}>
        {({ items, total }) =>
          !handle ? (
            <Empty>No call was made here, so there is no evidence.</Empty>
          ) : (
            <div class="split list-first">
              <nav class="card flush side menu" aria-label="Calls">
                {items.map(({ call, label, flaw }) => (
                  <a href={here({ call: call.handle, view: "" })} aria-current={call.handle === handle}>
                    <code>{call.handle}</code> {call.title}
                    <small class={flaw || call.troubled ? "trouble" : "muted"}>
                      {flaw ? "damaged" : call.outcome || label}
                    </small>
                  </a>
                ))}
                <Pager total={total} offset={Number(query.offset ?? 0)} size={200} />
              </nav>
              <div class="card stack">
                <Await loaded={detail}>
                  {(data) => (
                    <>
                      <div class="toolbar">
                        <h2 class="grow">{data.label || data.call.title}</h2>
                        <a class="button" href={link(run.id, "compare", { call: handle, view })}>
                          Compare
                        </a>
                      </div>
                      <nav class="pills" aria-label="Views of the result">
                        {data.views.map(({ title }, at) => (
                          <a href={here({ call: handle, view: at })} aria-current={at === view}>
                            {title}
                          </a>
                        ))}
                      </nav>
                      <View run={run.id} brief={data} view={view} />
                      <CallFacts run={run.id} detail={data} />
                    </>
                  )}
                </Await>
              </div>
            </div>
          )
        }
      </Await>
    </>
  );
}
