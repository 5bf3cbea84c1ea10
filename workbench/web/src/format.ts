/** Writes a measurement to six significant digits, as answers do. */
export function formatNumber(value: number): string {
  return String(Number.isInteger(value) ? value : Number(value.toPrecision(6)));
}

const symbols: Record<string, string> = { percent: "%", degree: "°" };

export const unitSymbol = (unit: string): string => symbols[unit] ?? unit;

export function withUnit(value: number, unit: string): string {
  return formatNumber(value) + (symbols[unit] ?? (unit && ` ${unit}`));
}

export function formatCell(value: unknown): string {
  if (value === null) return "–";
  if (typeof value === "number") return formatNumber(value);
  return typeof value === "string" ? value : JSON.stringify(value);
}

export function formatDuration(ms: number): string {
  return ms >= 1000 ? `${(ms / 1000).toFixed(2)} s` : `${ms.toFixed(ms < 10 ? 2 : 0)} ms`;
}

export const formatCount = (count: number): string => count.toLocaleString("en");

export const counted = (count: number, noun: string): string =>
  `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;

export function formatTime(time: string): string {
  return time.startsWith("0001") ? "–" : new Date(time).toLocaleString("sv").slice(0, 16);
}

/** Returns the first digits of a reference's hash, as labels do. */
export const shortRef = (ref: string): string => ref.slice(-64, -56);
