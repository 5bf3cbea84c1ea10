import { select } from "d3-selection";
import { zoom, zoomIdentity, zoomTransform, type D3ZoomEvent } from "d3-zoom";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { formatCount, withUnit } from "../format";
import { isDark, paint, ramp } from "./paint";
import { buildScene, describe, itemAt, type Item } from "./scene";
import type { GraphData, Scale } from "./types";
import { useSize } from "./useSize";

/** A larger graph slides as a picture while it moves, and is drawn again when it rests. */
const drawnLive = 1500;

export function Graph({ title, graph, labels }: { title: string; graph: GraphData; labels: string[] }) {
  const { ref, width, height } = useSize();
  const canvas = useRef<HTMLCanvasElement>(null);
  const [automatic, setAutomatic] = useState(false);
  const [pointed, setPointed] = useState<Item>();
  const [found, setFound] = useState<Item>();
  const dark = useDark();
  const scene = useMemo(() => buildScene(graph, labels, automatic), [graph, labels.join(), automatic]);
  const items = useMemo(() => [...scene.nodes, ...scene.edges], [scene]);
  const fitted = Math.min((width - 110) / (scene.width || 1), (height - 60) / (scene.height || 1));
  const behaviour = useMemo(() => zoom<HTMLDivElement, unknown>(), []);
  const stage = () => select(ref.current as HTMLDivElement);
  const look = (x: number, y: number, k: number) =>
    behaviour.transform(stage(), zoomIdentity.translate(width / 2 - k * x, height / 2 - k * y).scale(k));

  useEffect(() => {
    const picture = canvas.current;
    if (!picture || !width) return;
    let [drawn, rest] = [zoomIdentity, 0];
    const draw = () => {
      drawn = zoomTransform(ref.current as Element);
      picture.style.transform = "";
      paint(picture, scene, drawn, found);
    };
    behaviour
      .scaleExtent([fitted / 2, fitted * 2000])
      .on("zoom", ({ transform, sourceEvent }: D3ZoomEvent<Element, unknown>) => {
        clearTimeout(rest);
        if (items.length <= drawnLive || !sourceEvent) return draw();
        const k = transform.k / drawn.k;
        picture.style.transform = `translate(${transform.x - k * drawn.x}px, ${transform.y - k * drawn.y}px) scale(${k})`;
        rest = setTimeout(draw, 120);
      });
    stage().call(behaviour);
    if (found)
      look((found.x + found.x2) / 2, (found.y + found.y2) / 2, fitted * Math.max(1, Math.sqrt(items.length / 150)));
    else look(0, 0, fitted);
    return () => clearTimeout(rest);
  }, [scene, width, height, dark, found]);

  const pan = (dx: number, dy: number) => {
    const { k } = zoomTransform(ref.current as Element);
    behaviour.translateBy(stage(), dx / k, dy / k);
  };
  const keys: Record<string, () => void> = {
    "+": () => behaviour.scaleBy(stage(), 1.6),
    "=": () => keys["+"](),
    "-": () => behaviour.scaleBy(stage(), 1 / 1.6),
    "0": () => look(0, 0, fitted),
    ArrowLeft: () => pan(80, 0),
    ArrowRight: () => pan(-80, 0),
    ArrowUp: () => pan(0, 80),
    ArrowDown: () => pan(0, -80),
  };
  const find = (text: string) => {
    const wanted = text.trim().toLowerCase();
    setFound(wanted ? items.find((item) => item.key === wanted || item.name.toLowerCase() === wanted) : undefined);
  };
  const shown = pointed ?? found;
  const flagged = (flag: "off" | "breached" | "marked", text: string) => {
    const keys = [...new Set(items.filter((item) => item[flag]).map((item) => item.key))];
    return (
      keys.length > 0 && (
        <span>
          <i class={`key ${flag}`} /> {text}: {keys.length <= 5 ? keys.join(", ") : formatCount(keys.length)}
        </span>
      )
    );
  };

  return (
    <div class="graph">
      <div class="graph-tools">
        <input
          type="search"
          aria-label="Find an element"
          placeholder={`Find “${items[0]?.key}” or a name`}
          onInput={(e) => find(e.currentTarget.value)}
        />
        <output>{shown && describe(shown)}</output>
        {graph.nodes.x && (
          <label>
            <input
              type="checkbox"
              checked={automatic}
              onChange={() => [setFound(undefined), setAutomatic(!automatic)]}
            />{" "}
            Automatic layout
          </label>
        )}
        <button aria-label="Zoom in" onClick={keys["+"]}>
          +
        </button>
        <button aria-label="Zoom out" onClick={keys["-"]}>
          −
        </button>
        <button onClick={keys["0"]}>Fit</button>
      </div>
      <div
        class="stage"
        ref={ref}
        role="img"
        tabIndex={0}
        aria-label={`${title}: ${scene.nodes.length} nodes and ${scene.edges.length} edges. Arrow keys pan; plus and minus zoom.`}
        onKeyDown={(event) => {
          if (!keys[event.key] || event.ctrlKey || event.metaKey) return;
          event.preventDefault();
          keys[event.key]();
        }}
        onPointerMove={(event) => {
          if (event.buttons) return;
          const [camera, box] = [zoomTransform(event.currentTarget), event.currentTarget.getBoundingClientRect()];
          const [x, y] = camera.invert([event.clientX - box.left, event.clientY - box.top]);
          setPointed(itemAt(scene, x, y, 9 / camera.k));
        }}
        onPointerLeave={() => setPointed(undefined)}
      >
        <canvas ref={canvas} width={width * devicePixelRatio} height={height * devicePixelRatio} />
      </div>
      <div class="legend">
        <Ramp scale={scene.nodeScale} dark={dark} />
        <Ramp scale={scene.edgeScale} dark={dark} />
        {flagged("breached", "beyond a limit")}
        {flagged("off", "switched off")}
        {flagged("marked", "in the answer")}
      </div>
    </div>
  );
}

function Ramp({ scale, dark }: { scale: Scale; dark: boolean }) {
  if (!scale.label) return null;
  const stops = [0, 0.25, 0.5, 0.75, 1].map(ramp(scale, dark));
  return (
    <span>
      <b>{scale.label}</b> {withUnit(scale.low, scale.unit)}
      <i class="ramp" style={{ background: `linear-gradient(to right, ${stops.join()})` }} />
      {withUnit(scale.high, scale.unit)}
    </span>
  );
}

/** A canvas does not follow the theme by itself. */
function useDark(): boolean {
  const root = document.documentElement;
  const [dark, setDark] = useState(() => isDark(root));
  useEffect(() => {
    const update = () => setDark(isDark(root));
    const [observer, system] = [new MutationObserver(update), matchMedia("(prefers-color-scheme: dark)")];
    observer.observe(root, { attributes: true });
    system.addEventListener("change", update);
    return () => [observer.disconnect(), system.removeEventListener("change", update)];
  }, []);
  return dark;
}
