import { useEffect, useRef, useState } from "preact/hooks";
import { runUrl, useApi, type Cell, type Page } from "../api";
import { formatCell, unitSymbol } from "../format";
import type { Query } from "../route";
import { Await, Empty, Pager } from "./basics";

const pageSize = 25;

interface Props {
  run: string;
  /** The view's path under the run. */
  path: string;
  title: string;
  /** A cell to open at and point out. */
  cell?: Cell;
  /** Names the table to subtract. */
  base?: Query;
}

export function DataTable({ run, path, title, cell, base }: Props) {
  const [filter, setFilter] = useState("");
  const [order, setOrder] = useState({ sort: "", order: "" });
  const [offset, setOffset] = useState(cell ? cell.row - (cell.row % pageSize) : 0);
  const url = (more: Query) => runUrl(run, path, { filter, ...order, ...base, ...more });
  const page = useApi<Page>(url({ offset }));
  const pointed = useRef<HTMLTableCellElement>(null);
  useEffect(() => pointed.current?.scrollIntoView({ block: "nearest", inline: "nearest" }), [page.data]);
  const sortBy = (sort: string) => {
    setOrder({ sort, order: order.sort === sort && order.order === "down" ? "up" : "down" });
    setOffset(0);
  };
  const direction = order.order === "down" ? "descending" : "ascending";
  const example = page.data?.headings.findLast((heading) => heading.numeric)?.name ?? "index";
  return (
    <div class="stack tight">
      <div class="toolbar">
        <input
          class="grow"
          type="search"
          aria-label={`Filter ${title}`}
          placeholder={`Filter by text, or ${example} > 1`}
          value={filter}
          onInput={(event) => [setFilter(event.currentTarget.value), setOffset(0)]}
        />
        {["csv", "xlsx"].map((format) => (
          <a class="button" href={url({ format })} download>
            {format.toUpperCase()}
          </a>
        ))}
      </div>
      <Await loaded={page}>
        {({ subject, headings, rows, total }) => (
          <>
            <div class="scroll data" tabIndex={0} role="group" aria-label={title}>
              <table>
                <thead>
                  <tr>
                    {headings.map(({ name, unit, numeric }, at) => (
                      <th class={numeric ? "numeric" : ""} aria-sort={order.sort === name ? direction : undefined}>
                        <button onClick={() => sortBy(name)}>
                          {at === 0 ? subject || "row" : name}
                          {unit && <small> {unitSymbol(unit)}</small>}
                        </button>
                      </th>
                    ))}
                  </tr>
                </thead>
                <tbody>
                  {rows.map((row) => (
                    <tr>
                      {row.map((value, at) => {
                        const isPointed =
                          cell !== undefined && row[0] === cell.row && at > 0 && headings[at].name === cell.column;
                        const kind = isPointed ? "pointed" : "";
                        return (
                          <td
                            ref={isPointed ? pointed : undefined}
                            class={headings[at].numeric ? `numeric ${kind}` : kind}
                            title={typeof value === "object" ? formatCell(value) : String(value)}
                          >
                            {formatCell(value)}
                          </td>
                        );
                      })}
                    </tr>
                  ))}
                </tbody>
              </table>
            </div>
            {total === 0 && <Empty>No row matches.</Empty>}
            <Pager total={total} offset={offset} size={pageSize} onChange={setOffset} />
          </>
        )}
      </Await>
    </div>
  );
}
