// The shapes of kernel/view's Figure.

export interface Heading {
  name: string;
  unit: string;
  numeric: boolean;
}

export interface Series {
  name: string;
  x: number[];
  y: number[];
  names: string[];
}

export interface ChartData {
  type: "bars" | "lines" | "points";
  x: Heading;
  label: string;
  unit: string;
  marks: number[];
  log: boolean;
  total: number;
  series: Series[];
}

export interface Scale {
  column: string;
  label: string;
  unit: string;
  low: number;
  high: number;
  diverging?: boolean;
}

export interface Layer {
  subject: string;
  index: number[];
  names: string[];
  values: (number | null)[];
  off: number[];
  breached: number[];
}

export interface GraphData {
  nodes: Layer & { x?: number[]; y?: number[] };
  edges: (Layer & { from: number[]; to: number[] })[];
  node_scale: Scale;
  edge_scale: Scale;
}

export interface FigureData {
  title: string;
  chart?: ChartData;
  graph?: GraphData;
}
