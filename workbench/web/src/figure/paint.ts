import { interpolateRgbBasis } from "d3-interpolate";
import { interpolateViridis } from "d3-scale-chromatic";
import type { Item, Scene } from "./scene";
import type { Scale } from "./types";

export interface Camera {
  x: number;
  y: number;
  k: number;
}

const orangeToBlue = interpolateRgbBasis(["#a63603", "#f08a24", "#c9ced6", "#5b9bd5", "#08408a"]);

/** Both ramps stay readable with any colour blindness. High values stand out from the page in either theme. */
export function ramp(scale: Scale, dark: boolean): (t: number) => string {
  if (scale.diverging) return orangeToBlue;
  return (t) => interpolateViridis(dark ? 0.25 + 0.75 * t : 0.88 * (1 - t));
}

export const isDark = (element: Element) => getComputedStyle(element).getPropertyValue("--dark").trim() === "1";

/** Items are drawn in this many colours, one path for each. */
const shades = 24;

export function paint(canvas: HTMLCanvasElement, scene: Scene, camera: Camera, found?: Item) {
  const context = canvas.getContext("2d");
  if (!context) return;
  const style = getComputedStyle(canvas);
  const theme = (name: string) => style.getPropertyValue(name);
  const [width, height] = [canvas.width / devicePixelRatio, canvas.height / devicePixelRatio];
  const px = (x: number) => camera.x + camera.k * x;
  const py = (y: number) => camera.y + camera.k * y;
  const visible = (item: Item) =>
    Math.max(px(item.x), px(item.x2)) > -10 &&
    Math.min(px(item.x), px(item.x2)) < width + 10 &&
    Math.max(py(item.y), py(item.y2)) > -10 &&
    Math.min(py(item.y), py(item.y2)) < height + 10;
  const [nodes, edges] = [scene.nodes.filter(visible), scene.edges.filter(visible)];
  const radius = Math.max(1.2, Math.min(7, 75 / Math.sqrt(nodes.length || 1)));
  const thickness = Math.max(1, radius / 2);

  const lines = (items: Item[], colour: string, lineWidth: number, dash: number[] = []) => {
    context.beginPath();
    for (const item of items) {
      context.moveTo(px(item.x), py(item.y));
      context.lineTo(px(item.x2), py(item.y2));
    }
    context.setLineDash(dash);
    Object.assign(context, { strokeStyle: colour, lineWidth });
    context.stroke();
  };
  const dots = (items: Item[], colour: string, size: number, square = false) => {
    context.fillStyle = colour;
    for (const item of items) {
      context.beginPath();
      if (square || size < 2.5) context.rect(px(item.x) - size, py(item.y) - size, 2 * size, 2 * size);
      else context.arc(px(item.x), py(item.y), size, 0, 2 * Math.PI);
      context.fill();
    }
  };
  const byColour = (items: Item[], scale: Scale, draw: (items: Item[], colour: string) => void) => {
    const groups = Array.from({ length: shades + 1 }, (): Item[] => []);
    const shade = (value: number) => Math.max(0, Math.min(1, (value - scale.low) / (scale.high - scale.low) || 0));
    for (const item of items) if (item.value !== null) groups[Math.round(shades * shade(item.value))].push(item);
    draw(
      items.filter((item) => item.value === null),
      theme("--faint"),
    );
    const colour = ramp(scale, isDark(canvas));
    groups.forEach((group, i) => draw(group, colour(i / shades)));
  };
  const singled = (item: Item) => item.marked || item === found;

  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  context.clearRect(0, 0, width, height);
  lines(edges.filter(singled), theme("--marked"), thickness + 12);
  dots(nodes.filter(singled), theme("--marked"), radius + 8);
  lines(
    edges.filter((item) => item.breached),
    theme("--breach"),
    thickness + 4,
  );
  byColour(
    edges.filter((item) => !item.off),
    scene.edgeScale,
    (items, colour) => lines(items, colour, thickness),
  );
  lines(
    edges.filter((item) => item.off),
    theme("--text"),
    1.5,
    [3, 4],
  );
  dots(
    nodes.filter((item) => item.breached),
    theme("--breach"),
    radius + 2.5,
    true,
  );
  if (radius > 2.5) dots(nodes, theme("--muted"), radius + 0.8);
  byColour(nodes, scene.nodeScale, (items, colour) => dots(items, colour, radius));
  if (scene.nodeScale.label)
    dots(
      nodes.filter((item) => item.value === null),
      theme("--panel"),
      radius - 0.5,
    );

  Object.assign(context, {
    strokeStyle: theme("--panel"),
    fillStyle: theme("--text"),
    lineWidth: 3,
    lineJoin: "round",
  });
  context.setLineDash([]);
  const taken: number[][] = [];
  const label = (item: Item, text: string, weight: number) => {
    context.font = `${weight} 11px ${style.fontFamily}`;
    const [x, y] = [px((item.x + item.x2) / 2) + radius + 4, py((item.y + item.y2) / 2) - radius];
    const right = x + context.measureText(text).width;
    if (taken.some(([left, end, line]) => x < end + 4 && left < right + 4 && Math.abs(line - y) < 12)) return;
    taken.push([x, right, y]);
    context.strokeText(text, x, y);
    context.fillText(text, x, y);
  };
  const outages = edges.filter((item) => item.off);
  for (const item of [...nodes, ...edges].filter(singled).concat(outages.length < 12 ? outages : []))
    label(item, item.key, 700);
  if (nodes.length <= 200) for (const item of nodes) label(item, item.key, 400);
}
