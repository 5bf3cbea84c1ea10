import { scaleLinear, scaleLog } from "d3-scale";
import { formatCount, formatNumber, unitSymbol, withUnit } from "../format";
import type { ChartData } from "./types";
import { useSize } from "./useSize";

interface Props {
  title: string;
  chart: ChartData;
}

const axisTitle = (name: string, unit: string) => (unit ? `${name} (${unitSymbol(unit)})` : name);

export function Chart({ title, chart }: Props) {
  const { ref, width } = useSize();
  const Plot = chart.type === "bars" ? Bars : Curves;
  const shown = chart.series[0]?.y.length ?? 0;
  return (
    <div class="chart" ref={ref}>
      {width > 0 && shown > 0 && <Plot title={title} chart={chart} width={width} />}
      <div class="legend">
        {shown === 0 && <span>There are no values to draw.</span>}
        {chart.type === "bars" && shown < chart.total && (
          <span>
            The highest {shown} of {formatCount(chart.total)}
          </span>
        )}
        {chart.series.length > 1 &&
          chart.series.map((series, i) => (
            <span>
              <i class={`swatch series-${i}`} /> {series.name}
            </span>
          ))}
      </div>
    </div>
  );
}

function Bars({ title, chart, width }: Props & { width: number }) {
  const [{ y: values, names }] = chart.series;
  const [left, row] = [Math.min(170, 16 + 7 * Math.max(...names.map((n) => n.length))), 22];
  const bottom = values.length * row + 6;
  const highest = Math.max(0, ...values);
  // A limit far above the values would flatten them.
  const marks = chart.marks.filter((mark) => mark < 2 * highest);
  const x = scaleLinear([Math.min(0, ...values), Math.max(highest, ...marks)], [left, width - 84]).nice();
  return (
    <svg width={width} height={bottom + 38} role="img" aria-label={title}>
      {x.ticks(width / 110).map((tick) => (
        <g transform={`translate(${x(tick)})`}>
          <line class="rule" y2={bottom} />
          <text y={bottom + 14} text-anchor="middle">
            {formatNumber(tick)}
          </text>
        </g>
      ))}
      {marks.map((mark) => (
        <line class="mark" x1={x(mark)} x2={x(mark)} y2={bottom} />
      ))}
      {values.map((value, i) => (
        <g transform={`translate(0,${4 + i * row})`}>
          <text x={left - 8} y={13} text-anchor="end">
            {names[i]}
          </text>
          <rect
            class={marks.some((mark) => value > mark) ? "over" : "series-0"}
            x={x(Math.min(0, value))}
            width={Math.abs(x(value) - x(0))}
            height={row - 5}
            rx={2}
          />
          <text class="value" x={x(Math.max(0, value)) + 6} y={13}>
            {withUnit(value, chart.unit)}
          </text>
        </g>
      ))}
      <text x={(left + width - 84) / 2} y={bottom + 32} text-anchor="middle">
        {axisTitle(chart.label, chart.unit)}
      </text>
    </svg>
  );
}

function axis(values: number[], range: number[], log: boolean) {
  if (log) values = values.filter((value) => value > 0);
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const pad = low === high ? Math.abs(low) / 20 || 1 : 0;
  return (log ? scaleLog() : scaleLinear())
    .domain([low - pad, high + pad])
    .range(range)
    .nice();
}

function Curves({ title, chart, width }: Props & { width: number }) {
  const bottom = 250;
  const values = chart.series.flatMap((series) => series.y);
  const marks = chart.marks.filter((mark) => mark < 2 * Math.max(...values));
  const y = axis([...values, ...marks], [bottom, 10], chart.log);
  const labelled = (tick: number) => !chart.log || Number.isInteger(Math.log10(tick));
  const widest = Math.max(4, ...y.ticks(6).map((tick) => (labelled(tick) ? formatNumber(tick).length : 0)));
  const left = 34 + 7 * widest;
  const x = axis(
    chart.series.flatMap((series) => series.x),
    [left, width - 20],
    chart.log,
  );
  const drawable = (a: number, b: number) => Number.isFinite(x(a) + y(b));
  return (
    <svg width={width} height={bottom + 40} role="img" aria-label={title}>
      {y.ticks(6).map((tick) => (
        <g transform={`translate(0,${y(tick)})`}>
          <line class="rule" x1={left} x2={width - 20} />
          <text x={left - 8} y={4} text-anchor="end">
            {labelled(tick) && formatNumber(tick)}
          </text>
        </g>
      ))}
      {x
        .ticks(width / 100)
        .filter(labelled)
        .map((tick) => (
          <text x={x(tick)} y={bottom + 17} text-anchor="middle">
            {formatNumber(tick)}
          </text>
        ))}
      {marks.map((mark) => (
        <line class="mark" x1={left} x2={width - 20} y1={y(mark)} y2={y(mark)} />
      ))}
      {chart.series.map((series, s) => {
        const rows = [...series.y.keys()].filter((i) => drawable(series.x[i], series.y[i]));
        const radius = chart.type === "lines" ? (rows.length > 60 ? 0.8 : 2.5) : rows.length > 300 ? 1.8 : 3.5;
        return (
          <g class={`series-${s}`}>
            {chart.type === "lines" && (
              <polyline points={rows.map((i) => `${x(series.x[i])},${y(series.y[i])}`).join(" ")} />
            )}
            {rows.map((i) => (
              <circle cx={x(series.x[i])} cy={y(series.y[i])} r={radius}>
                <title>{`${series.names[i]}: ${withUnit(series.y[i], chart.unit)}`}</title>
              </circle>
            ))}
          </g>
        );
      })}
      <text x={(left + width) / 2} y={bottom + 35} text-anchor="middle">
        {axisTitle(chart.x.name, chart.x.unit)}
      </text>
      <text transform={`translate(12,${bottom / 2}) rotate(-90)`} text-anchor="middle">
        {axisTitle(chart.label, chart.unit)}
      </text>
    </svg>
  );
}
