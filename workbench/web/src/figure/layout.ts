// Places a graph's nodes so that distance on the page follows distance along its edges.
//
// This is stress minimisation by stochastic gradient descent (Zheng, Pawar and Goodman, 2018).
// A large graph measures distances to a few pivots only (Ortmann, Klimenta and Brandes, 2016).

export interface Places {
  x: ArrayLike<number>;
  y: ArrayLike<number>;
}

const rounds = 24;

export function layOut(count: number, edges: [number, number][]): Places {
  const neighbours = connect(count, edges);
  const pivots = pickPivots(neighbours, Math.min(count, Math.max(30, Math.floor(300_000 / count))));
  let seed = 1; // the same graph always gets the same picture
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const start = (a: number, b: number) =>
    Float64Array.from(neighbours, (_, i) => random() + (pivots[b] ? pivots[a].distance[i] - pivots[b].distance[i] : 0));
  const [x, y] = [start(0, 1), start(2, 3)];

  // Moves node i, and j too if both is set, towards their ideal distance.
  const pull = (i: number, j: number, ideal: number, rate: number, both: boolean) => {
    const [dx, dy] = [x[i] - x[j], y[i] - y[j]];
    const actual = Math.sqrt(dx * dx + dy * dy) || 1e-9;
    const step = (Math.min(rate, 1) * (actual - ideal)) / (2 * actual);
    x[i] -= step * dx;
    y[i] -= step * dy;
    if (!both) return;
    x[j] += step * dx;
    y[j] += step * dy;
  };
  const diameter = pivots[0]?.distance.reduce((a, b) => Math.max(a, b), 1) ?? 1;
  for (let round = 0; round < rounds; round++) {
    const rate = diameter ** 2 * (0.05 / diameter ** 2) ** (round / (rounds - 1));
    for (let i = pivots.length - 1; i > 0; i--) {
      const j = Math.floor(random() * (i + 1));
      [pivots[i], pivots[j]] = [pivots[j], pivots[i]];
    }
    for (const { node, distance, within } of pivots) {
      for (let i = 0; i < count; i++) {
        const d = distance[i];
        if (d > 1) pull(i, node, d, (rate * within[Math.min(d >> 1, within.length - 1)]) / (d * d), false);
      }
    }
    neighbours.forEach((others, i) => {
      others.forEach((j, at) => {
        if (at > 0 && others[at - 1] !== j) pull(j, others[at - 1], 2, rate / 4, true); // siblings fan out
        pull(i, j, 1, rate, true);
      });
    });
  }
  return levelled(x, y);
}

/** Turns the picture so that its longest axis lies across the page. */
function levelled(x: Float64Array, y: Float64Array): Places {
  const mean = (values: Float64Array) => values.reduce((sum, value) => sum + value, 0) / values.length;
  const covariance = (a: Float64Array, b: Float64Array) => mean(a.map((value, i) => value * b[i])) - mean(a) * mean(b);
  const angle = Math.atan2(2 * covariance(x, y), covariance(x, x) - covariance(y, y)) / 2;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return { x: x.map((value, i) => cos * value + sin * y[i]), y: y.map((value, i) => cos * value - sin * x[i]) };
}

/** Returns each node's neighbours, with separate parts tied to one another so that all distances are finite. */
function connect(count: number, edges: [number, number][]): number[][] {
  const neighbours = Array.from({ length: count }, (): number[] => []);
  const join = (a: number, b: number) => a !== b && neighbours[a].push(b) && neighbours[b].push(a);
  for (const [a, b] of edges) join(a, b);
  const seen = new Int32Array(count).fill(-1);
  for (let node = 0; node < count; node++) {
    if (seen[node] >= 0) continue;
    search(neighbours, node, seen);
    if (node > 0) join(node, node - 1);
  }
  return neighbours;
}

/** Fills in the distance from start of each node that it reaches and that has none yet. */
function search(neighbours: number[][], start: number, distance: Int32Array): Int32Array {
  const queue = [start];
  distance[start] = 0;
  for (const node of queue) {
    for (const next of neighbours[node]) {
      if (distance[next] >= 0) continue;
      distance[next] = distance[node] + 1;
      queue.push(next);
    }
  }
  return distance;
}

/** Each pivot is the node farthest from those before. within[d] counts the nodes it stands for, up to distance d. */
function pickPivots(neighbours: number[][], wanted: number) {
  const count = neighbours.length;
  const [nearest, owner] = [new Float64Array(count).fill(Infinity), new Int32Array(count)];
  const pivots: { node: number; distance: Int32Array; within: number[] }[] = [];
  for (let node = 0; pivots.length < wanted;) {
    const distance = search(neighbours, node, new Int32Array(count).fill(-1));
    pivots.push({ node, distance, within: [] });
    for (let i = 0; i < count; i++) {
      if (distance[i] >= nearest[i]) continue;
      nearest[i] = distance[i];
      owner[i] = pivots.length - 1;
    }
    node = nearest.reduce((farthest, d, i) => (d > nearest[farthest] ? i : farthest), 0);
  }
  nearest.forEach((d, i) => {
    const { within } = pivots[owner[i]];
    while (within.length <= d) within.push(0);
    within[d]++;
  });
  for (const { within } of pivots) for (let d = 1; d < within.length; d++) within[d] += within[d - 1];
  return pivots;
}
