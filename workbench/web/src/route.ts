// Everything on show is in the address, so any state can be linked to.
import { useEffect, useState } from "preact/hooks";

export type Query = Record<string, string | number | undefined>;

export interface Route {
  run: string;
  tab: string;
  query: Record<string, string | undefined>;
}

export function withQuery(path: string, query: Query): string {
  const given = Object.entries(query).flatMap(([name, value]) => (value ? [[name, String(value)]] : []));
  return given.length ? `${path}?${new URLSearchParams(given)}` : path;
}

export const link = (run: string, tab: string, query: Query = {}): string =>
  withQuery(run ? `#/run/${encodeURIComponent(run)}/${tab}` : "#/", query);

function parse(): Route {
  const { pathname, searchParams } = new URL(`/${location.hash.replace(/^#\/*/, "")}`, location.origin);
  const [, , run = "", tab = "answer"] = pathname.split("/");
  const id = new URLSearchParams(`id=${run}`).get("id") ?? ""; // unlike decodeURIComponent, this never throws
  return { run: id, tab, query: Object.fromEntries(searchParams) };
}

export function useRoute(): Route {
  const [route, setRoute] = useState(parse);
  useEffect(() => {
    const update = () => setRoute(parse());
    addEventListener("hashchange", update);
    return () => removeEventListener("hashchange", update);
  }, []);
  return route;
}

/** Returns the link to this page with some parameters changed. */
export function here(changes: Query): string {
  const { run, tab, query } = parse();
  return link(run, tab, { ...query, ...changes });
}

/** Changes parameters without adding to the history. */
export function adjust(changes: Query) {
  location.replace(here(changes));
}
