import type { ComponentChildren } from "preact";
import type { Loaded, Run } from "../api";
import { formatCount } from "../format";
import { adjust } from "../route";

export const Badge = ({ status }: { status: string }) => <span class={`badge ${status}`}>{status}</span>;

export const Problem = ({ children }: { children: ComponentChildren }) => (
  <div class="problem" role="alert">
    {children}
  </div>
);

export const Empty = ({ children }: { children: ComponentChildren }) => <p class="empty">{children}</p>;

export const Json = ({ value }: { value: unknown }) => <pre tabIndex={0}>{JSON.stringify(value, null, 2)}</pre>;

/** Shows what was fetched, or why it could not be. */
export function Await<T>({ loaded, children }: { loaded: Loaded<T>; children: (data: T) => ComponentChildren }) {
  if (loaded.problem) return <Problem>{loaded.problem}</Problem>;
  return loaded.data ? <>{children(loaded.data)}</> : <p class="empty loading">Loading…</p>;
}

interface PagerProps {
  total: number;
  offset: number;
  size: number;
  onChange?: (offset: number) => void;
}

export function Pager({ total, offset, size, onChange = (offset) => adjust({ offset }) }: PagerProps) {
  if (total <= size && offset === 0) return null;
  const last = Math.max(0, Math.ceil(total / size) - 1) * size;
  const step = (text: string, to: number) => (
    <button disabled={to === offset || to < 0 || to > last} onClick={() => onChange(to)}>
      {text}
    </button>
  );
  return (
    <div class="pager">
      <span class="muted">
        {formatCount(Math.min(offset + 1, total))}–{formatCount(Math.min(offset + size, total))} of {formatCount(total)}
      </span>
      {step("First", 0)}
      {step("Previous", offset - size)}
      {step("Next", offset + size)}
      {step("Last", last)}
    </div>
  );
}

interface ChoiceProps {
  label: string;
  value: string | undefined;
  options: (string | [string, string])[];
  onChange: (value: string) => void;
}

export function Choice({ label, value = "", options, onChange }: ChoiceProps) {
  return (
    <label class="field">
      {label}
      <select value={value} onChange={(event) => onChange(event.currentTarget.value)}>
        {options.map((option) => {
          const [value, text] = typeof option === "string" ? [option, option || "All"] : option;
          return <option value={value}>{text}</option>;
        })}
      </select>
    </label>
  );
}

export function TurnChoice({ run, value }: { run: Run; value: string | undefined }) {
  const turns = run.turns.map(({ question }, i): [string, string] => [
    String(i + 1),
    `${i + 1}. ${question.slice(0, 80)}`,
  ]);
  const onChange = (turn: string) => adjust({ turn, offset: 0, call: "", view: "", event: "" });
  return turns.length > 1 ? <Choice label="Turn" value={value} options={["", ...turns]} onChange={onChange} /> : null;
}
