import "./figure.css";
import { Chart } from "./Chart";
import { Graph } from "./Graph";
import type { FigureData } from "./types";

/** Draws a recorded chart or graph. Rows that one of the claim labels names are marked. */
export function Figure({ figure, labels }: { figure: FigureData; labels: string[] }) {
  if (figure.graph) return <Graph title={figure.title} graph={figure.graph} labels={labels} />;
  return figure.chart ? <Chart title={figure.title} chart={figure.chart} /> : null;
}
