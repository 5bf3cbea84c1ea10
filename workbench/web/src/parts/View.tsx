import { runUrl, useApi, type Brief, type Cell } from "../api";
import { Figure } from "../figure/Figure";
import type { FigureData } from "../figure/types";
import type { Query } from "../route";
import { Await, Empty } from "./basics";
import { DataTable } from "./DataTable";

interface Props {
  run: string;
  brief: Brief;
  view: number;
  labels?: string[];
  cell?: Cell;
  base?: Query;
}

/** Shows one of a call's views, whichever kind it is. */
export function View({ run, brief, view, labels = [], cell, base }: Props) {
  const head = brief.views.at(view);
  const path = `/calls/${encodeURIComponent(brief.call.handle)}/views/${view}`;
  const figure = useApi<FigureData>(head && head.kind !== "table" ? runUrl(run, path) : undefined);
  if (!head) return <Empty>This call has no such view.</Empty>;
  if (head.kind === "table") {
    return (
      <DataTable key={[run, path, cell?.row].join()} run={run} path={path} title={head.title} cell={cell} base={base} />
    );
  }
  return <Await loaded={figure}>{(data) => <Figure key={path} figure={data} labels={labels} />}</Await>;
}

/** Names a call in a list. */
export const callTitle = ({ call, label }: Brief): string => `${call.handle} ${call.title}${label && ` · ${label}`}`;

/** Returns the call to show when none is chosen: the last with a picture, or else the last. */
export function richest(briefs: Brief[]): Brief | undefined {
  return briefs.findLast(({ views }) => views.some(({ kind }) => kind !== "table")) ?? briefs.at(-1);
}
