// The shapes that the workbench's server sends, and the hook that fetches them.
import { useEffect, useState } from "preact/hooks";
import type { Heading } from "./figure/types";
import { withQuery, type Query } from "./route";

export interface List<T> {
  total: number;
  items: T[];
}

export interface Run {
  id: string;
  application: string;
  started: string;
  status: string;
  turns: { question: string; status: string }[];
  version: string;
}

export interface Verification {
  state: string;
  seal: string;
  files: number;
  events: number;
  claims: number;
  problems: { file: string; message: string }[];
}

export interface Claim {
  value: unknown;
  unit: string;
  label: string;
  ref: string;
  path: string;
}

export interface Part {
  text: string;
  claim?: Claim;
}

export interface Turn {
  number: number;
  question: string;
  status: string;
  answer: { language: string; text: Part[]; tables: Part[][][][]; reading: Part[]; quoted: string[] };
  handles: Record<string, string>;
  context: Record<string, unknown>;
  flaw?: string;
}

export interface Tokens {
  input_tokens: number;
  output_tokens: number;
}

export interface Step {
  seq: number;
  turn: number;
  type: string;
  title: string;
  outcome: string;
  troubled: boolean;
  at_ms: number;
  duration_ms: number;
  tokens: Tokens;
  handle: string;
}

export interface State {
  ref: string;
  name: string;
  parent?: string;
  changes?: string[];
}

export interface Brief {
  call: Step;
  binding: string;
  ref: string;
  label: string;
  state: State | null;
  views: { title: string; kind: "table" | "chart" | "graph" }[];
  flaw?: string;
}

export interface Cell {
  view: number;
  row: number;
  column: string;
}

export interface CallDetail extends Brief {
  file: string;
  arguments: unknown;
  cell: Cell | null;
}

export interface Page {
  subject: string;
  headings: Heading[];
  total: number;
  rows: unknown[][];
}

export interface Loaded<T> {
  data?: T;
  problem?: string;
}

export const runUrl = (run: string, path = "", query: Query = {}): string =>
  withQuery(`api/runs/${encodeURIComponent(run)}${path}`, query);

/** Fetches url, and again whenever version changes. While only the query changes, the last data stays on show. */
export function useApi<T>(url: string | undefined, version?: unknown): Loaded<T> {
  const resource = url?.split("?")[0];
  const [loaded, setLoaded] = useState<Loaded<T> & { resource?: string }>({});
  useEffect(() => {
    let current = true;
    if (url) {
      void fetch(url)
        .then((response) => response.json() as Promise<T & { problem?: string }>)
        .then((body) => (body.problem ? { problem: body.problem } : { data: body }))
        .catch(() => ({ problem: "The workbench does not answer. Is it still running?" }))
        .then((outcome) => current && setLoaded({ ...outcome, resource }));
    }
    return () => (current = false);
  }, [url, version]);
  return loaded.resource === resource ? loaded : {};
}

/** Returns a count that rises at an interval while the page is visible; 0 stops it. */
export function useTicks(intervalMs: number): number {
  const [ticks, setTicks] = useState(0);
  useEffect(() => {
    const timer = intervalMs
      ? setInterval(() => document.hidden || setTicks((count) => count + 1), intervalMs)
      : undefined;
    return () => clearInterval(timer);
  }, [intervalMs]);
  return ticks;
}

export function claimsOf({ answer }: Turn): Claim[] {
  return [answer.text, answer.tables.flat(3), answer.reading].flat().flatMap((part) => part.claim ?? []);
}
