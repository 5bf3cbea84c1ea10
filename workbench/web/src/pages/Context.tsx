import { runUrl, useApi, type List, type State, type Turn } from "../api";
import { shortRef } from "../format";
import { Await, Empty, Json, Pager } from "../parts/basics";
import { link } from "../route";
import type { TabProps } from "./Run";

type UsedState = State & { turn: number; handle: string };

export function Context({ run, query }: TabProps) {
  const turns = useApi<List<Turn>>(runUrl(run.id, "/turns", { offset: query.offset }), run.version);
  const states = useApi<UsedState[]>(runUrl(run.id, "/states"), run.version);
  return (
    <div class="split">
      <section class="card stack">
        <h2>Revisions</h2>
        <Await loaded={states}>
          {(all) =>
            all.length ? (
              <Lineage run={run.id} states={all} chosen={query.state} />
            ) : (
              <Empty>No call named the revision that it ran on.</Empty>
            )
          }
        </Await>
      </section>
      <section class="card stack">
        <h2>Carried into each turn</h2>
        <Await loaded={turns}>
          {({ items, total }) => (
            <>
              {items.map(({ number, question, context }) =>
                Object.keys(context).length ? (
                  <details open={String(number) === query.turn || number === 2}>
                    <summary>
                      {number}. {question}
                    </summary>
                    <Json value={context} />
                  </details>
                ) : (
                  <p>
                    {number}. {question} <span class="muted">Nothing was carried in.</span>
                  </p>
                ),
              )}
              <Pager total={total} offset={Number(query.offset ?? 0)} size={20} />
            </>
          )}
        </Await>
      </section>
    </div>
  );
}

function Lineage({ run, states, chosen }: { run: string; states: UsedState[]; chosen?: string }) {
  const known = new Set(states.map(({ ref }) => ref));
  const childrenOf = (ref?: string) =>
    states.filter(({ parent }) => (known.has(parent ?? "") ? parent : undefined) === ref);
  // A chain stays at one depth, so that only a fork indents.
  const branch = (state: UsedState): preact.JSX.Element[] => {
    const children = childrenOf(state.ref);
    const item = (
      <li class={shortRef(state.ref) === chosen ? "chosen" : ""}>
        <b>{state.name}</b> <code>{shortRef(state.ref)}</code>{" "}
        {state.parent && <span class="muted">from {shortRef(state.parent)} · </span>}
        <a href={link(run, "evidence", { turn: state.turn, call: state.handle })}>turn {state.turn}</a>
        {state.changes?.map((change) => (
          <p>{change}</p>
        ))}
        {children.length > 1 && children.map((child) => <ol class="lineage">{branch(child)}</ol>)}
      </li>
    );
    return children.length === 1 ? [item, ...branch(children[0])] : [item];
  };
  return (
    <>
      {childrenOf().map((root) => (
        <ol class="lineage">{branch(root)}</ol>
      ))}
    </>
  );
}
