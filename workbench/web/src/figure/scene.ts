import { withUnit } from "../format";
import { layOut, type Places } from "./layout";
import type { GraphData, Layer, Scale } from "./types";

/** A node, or an edge from (x, y) to (x2, y2). Places lie within the unit square around the origin. */
export interface Item {
  key: string;
  name: string;
  value: number | null;
  scale: Scale;
  x: number;
  y: number;
  x2: number;
  y2: number;
  off: boolean;
  breached: boolean;
  marked: boolean;
}

export interface Scene {
  nodes: Item[];
  edges: Item[];
  nodeScale: Scale;
  edgeScale: Scale;
  width: number;
  height: number;
}

export function buildScene(graph: GraphData, labels: string[], automatic: boolean): Scene {
  const { x, y, width, height } = normalise(places(graph, automatic));
  const named = new Set(
    labels.flatMap((label) => [...label.matchAll(/(?:^|, )(\S+ \d+)(?=$|[ ,])/g)].map((match) => match[1])),
  );
  const items = (layer: Layer, scale: Scale, from?: number[], to?: number[]): Item[] => {
    const [off, breached] = [new Set(layer.off), new Set(layer.breached)];
    return layer.index.map((index, row) => {
      const [key, a, b] = [`${layer.subject} ${index}`, from?.[row] ?? row, to?.[row] ?? row];
      const name = layer.names[row] === String(index) ? "" : (layer.names[row] ?? "");
      const flags = { off: off.has(row), breached: breached.has(row), marked: named.has(key) };
      return { key, name, value: layer.values[row], scale, x: x[a], y: y[a], x2: x[b], y2: y[b], ...flags };
    });
  };
  const nodeScale = ranged(graph.node_scale, graph.nodes.values);
  const edgeScale = ranged(
    graph.edge_scale,
    graph.edges.flatMap((layer) => layer.values),
  );
  const edges = graph.edges.flatMap((layer) => items(layer, edgeScale, layer.from, layer.to));
  return { nodes: items(graph.nodes, nodeScale), edges, nodeScale, edgeScale, width, height };
}

function places({ nodes: { x, y, index }, edges }: GraphData, automatic: boolean): Places {
  if (x && y && !automatic) return { x, y };
  return layOut(
    index.length,
    edges.flatMap(({ from, to }) => from.map((a, row): [number, number] => [a, to[row]])),
  );
}

const extent = (values: number[]) =>
  values.reduce(([low, high], value) => [Math.min(low, value), Math.max(high, value)], [Infinity, -Infinity]);

function normalise(places: Places) {
  const [x, y] = [Array.from(places.x), Array.from(places.y)];
  const [[left, right], [bottom, top]] = [extent(x), extent(y)];
  const size = Math.max(right - left, top - bottom) || 1;
  return {
    x: x.map((value) => (value - (left + right) / 2) / size),
    y: y.map((value) => ((bottom + top) / 2 - value) / size),
    width: (right - left) / size,
    height: (top - bottom) / size,
  };
}

/** Gives a scale its range. One with no values to colour loses its label. */
function ranged(scale: Scale, values: (number | null)[]): Scale {
  const [low, high] = extent(values.filter((value) => value !== null));
  if (low > high) return { ...scale, label: "" };
  return scale.low === scale.high ? { ...scale, low, high } : scale;
}

export function describe(item: Item): string {
  return [
    item.name ? `${item.key} “${item.name}”` : item.key,
    item.value !== null && `${item.scale.label} ${withUnit(item.value, item.scale.unit)}`,
    item.off && "switched off",
    item.breached && "beyond its limit",
  ]
    .filter(Boolean)
    .join(" · ");
}

/** Returns the item within reach of a place; a node wins over an edge. */
export function itemAt(scene: Scene, x: number, y: number, reach: number): Item | undefined {
  const nearest = (items: Item[]) => {
    let [best, least]: [Item | undefined, number] = [undefined, reach];
    for (const item of items) {
      const [dx, dy] = [item.x2 - item.x, item.y2 - item.y];
      const along = Math.max(0, Math.min(1, ((x - item.x) * dx + (y - item.y) * dy) / (dx * dx + dy * dy) || 0));
      const distance = Math.hypot(item.x + along * dx - x, item.y + along * dy - y);
      if (distance < least) [best, least] = [item, distance];
    }
    return best;
  };
  return nearest(scene.nodes) ?? nearest(scene.edges);
}
