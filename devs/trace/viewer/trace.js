// The events, sorted into a lane for each model. Every list here is in the order of the trace, and so of time.

const ROW_OF_EVENT = new Map(Object.entries({
  input: "inputs", output: "outputs",
  initial: "states", internal: "states", external: "states", confluent: "states", removed: "states",
  start: "activities", result: "activities", miss: "activities", cancel: "activities",
}));

/** The least index from `low` on whose item passes `test`, which the items before it all fail. */
function firstWhere(list, test, low = 0) {
  let high = list.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (test(list[middle])) high = middle; else low = middle + 1;
  }
  return low;
}

function readTrace(text) {
  const lines = text.split(/\n(?=\s*\{)/);
  const name = JSON.parse(lines.shift());
  const lanes = new Map();
  const lateness = [];
  const events = lines.map((line, index) => {
    const {t, step, model, event: kind, port, state, next, late} = JSON.parse(line);
    if (!lanes.has(model)) lanes.set(model, {path: model, all: [], inputs: [], states: [], outputs: [], activities: [], misses: []});
    const lane = lanes.get(model);
    const event = {index, t, step, lane, kind, port, state, passive: next === undefined, late, line};
    lane.all.push(event);
    lane[ROW_OF_EVENT.get(kind)]?.push(event);
    if (kind === "miss") lane.misses.push(event);
    if (late !== undefined && (lateness.at(-1)?.t !== t || lateness.at(-1).late !== late)) lateness.push(event);
    return event;
  });
  return {name, events, lateness, lanes: inHierarchyOrder([...lanes.values()]), start: events[0]?.t ?? 0, end: events.at(-1)?.t ?? 0};
}

/** Each coupled model stands above what is in it, and siblings stand as they first appear. */
function inHierarchyOrder(lanes) {
  const root = {children: new Map()};
  for (const lane of lanes) {
    let node = root;
    for (const name of lane.path === "" ? [] : lane.path.split(".")) {
      if (!node.children.has(name)) node.children.set(name, {children: new Map()});
      node = node.children.get(name);
    }
    node.lane = lane;
  }
  const ordered = [];
  for (const pending = [root]; pending.length > 0;) {
    const node = pending.pop();
    if (node.lane) ordered.push(node.lane);
    for (const child of [...node.children.values()].reverse()) pending.push(child);
  }
  return ordered;
}

const laneName = lane => lane.path || "(top)";

function formatDuration(seconds) {
  const [scale, unit] = [[1, "s"], [1e3, "ms"], [1e6, "µs"]].find(([s]) => seconds * s >= 1 || seconds === 0) ?? [1e9, "ns"];
  return `${Number((seconds * scale).toPrecision(4))} ${unit}`;
}
