// Joins the controls to the timeline and the side panel.

const byId = id => document.getElementById(id);
const trace = readTrace(byId("events").textContent);
byId("events").remove();
const scroller = byId("scroller");
const canvas = byId("timeline");
const timeline = new Timeline(canvas, trace);

let frameRequested = false;
function redraw() {
  if (frameRequested) return;
  frameRequested = true;
  requestAnimationFrame(() => {
    frameRequested = false;
    timeline.scroll = scroller.scrollTop;
    timeline.draw();
    byId("span").textContent = `showing ${formatDuration(timeline.span)}`;
  });
}

function layOut() {
  timeline.resize(scroller.clientWidth, scroller.clientHeight);
  byId("extent").style.height = `${Math.max(0, timeline.fullHeight - timeline.height)}px`;
  const count = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
  const shown = timeline.lanes === trace.lanes ? "" : `${timeline.lanes.length.toLocaleString("en")} of `;
  byId("summary").textContent =
    `${count(trace.events.length, "event")} · ${shown}${count(trace.lanes.length, "model")} · ${formatDuration(trace.end - trace.start)}`;
  redraw();
}

function choose(event) {
  timeline.chosen = event;
  if (event) showDetails(byId("details"), trace, event, reveal); else showHelp(byId("details"));
  redraw();
}

function reveal(event) {
  if (!event) return;
  if (event.t < timeline.from || event.t > timeline.from + timeline.span) timeline.show(event.t - timeline.span / 2, timeline.span);
  const index = timeline.lanes.indexOf(event.lane);
  const lowest = timeline.lanesTop + (index + 1) * LANE_HEIGHT - timeline.height;
  if (index >= 0) scroller.scrollTop = Math.min(Math.max(scroller.scrollTop, lowest), index * LANE_HEIGHT);
  choose(event);
}

function zoom(factor, x) {
  const chosen = timeline.chosen?.t;
  const centre = chosen >= timeline.from && chosen <= timeline.from + timeline.span ? chosen : timeline.from + timeline.span / 2;
  timeline.zoom(factor, x === undefined ? centre : timeline.time(x));
  redraw();
}

function pan(pixels) {
  timeline.show(timeline.from + pixels / timeline.plotWidth * timeline.span, timeline.span);
  redraw();
}

function stepThrough(list, direction) {
  const index = timeline.chosen ? firstWhere(list, event => event.index >= timeline.chosen.index) + direction : 0;
  reveal(list[index]);
}

canvas.addEventListener("wheel", wheel => {
  if (wheel.ctrlKey || wheel.metaKey) zoom(Math.exp(Math.min(Math.max(wheel.deltaY, -30), 30) / 80), wheel.offsetX);
  else if (wheel.shiftKey || Math.abs(wheel.deltaX) > Math.abs(wheel.deltaY)) pan(wheel.deltaX || wheel.deltaY);
  else return;
  wheel.preventDefault();
}, {passive: false});

let drag = null;
canvas.onpointerdown = pointer => {
  drag = {x: pointer.clientX, y: pointer.clientY, travel: 0};
  canvas.setPointerCapture(pointer.pointerId);
};
canvas.onpointermove = pointer => {
  if (!drag) {
    const event = timeline.eventAt(pointer.offsetX, pointer.offsetY);
    canvas.title = event ? `${laneName(event.lane)} at ${event.t} s: ${describeEvent(event)}` : "";
    return;
  }
  const [right, down] = [pointer.clientX - drag.x, pointer.clientY - drag.y];
  drag = {x: pointer.clientX, y: pointer.clientY, travel: drag.travel + Math.hypot(right, down)};
  scroller.scrollTop -= down;
  pan(-right);
};
canvas.onpointerup = pointer => {
  if (drag?.travel < 4) choose(timeline.eventAt(pointer.offsetX, pointer.offsetY));
};
canvas.onlostpointercapture = () => { drag = null; };
canvas.ondblclick = pointer => zoom(1 / 4, pointer.offsetX);

byId("models").oninput = ({target}) => {
  const words = target.value.toLowerCase().split(/[\s,]+/).filter(Boolean).map(word => word.split("*"));
  const holds = (path, parts) => parts.reduce((at, part) => {
    const found = at < 0 ? -1 : path.indexOf(part, at);
    return found < 0 ? -1 : found + part.length;
  }, 0) >= 0;
  timeline.lanes = words.length === 0 ? trace.lanes : trace.lanes.filter(lane => words.some(parts => holds(laneName(lane).toLowerCase(), parts)));
  layOut();
};

byId("search").onkeydown = ({key, shiftKey, target}) => {
  target.classList.remove("fruitless");
  if (key !== "Enter") return;
  const sought = target.value.toLowerCase().replaceAll("<", "\\u003c");
  const shown = new Set(timeline.lanes);
  const count = trace.events.length;
  for (let tried = 0, index = timeline.chosen?.index ?? (shiftKey ? 0 : -1); tried < count; ++tried) {
    index = (index + (shiftKey ? count - 1 : 1)) % count;
    const event = trace.events[index];
    if (shown.has(event.lane) && event.line.toLowerCase().includes(sought)) return reveal(event);
  }
  target.classList.add("fruitless");
};

const KEYS = new Map(Object.entries({
  "+": () => zoom(1 / 2), "=": () => zoom(1 / 2), "-": () => zoom(2), "0": () => zoom(Infinity),
  ArrowLeft: () => stepThrough(timeline.chosen?.lane.all ?? trace.events, -1),
  ArrowRight: () => stepThrough(timeline.chosen?.lane.all ?? trace.events, 1),
  ArrowUp: () => stepThrough(trace.events, -1),
  ArrowDown: () => stepThrough(trace.events, 1),
  Escape: () => choose(null),
}));
document.onkeydown = press => {
  if (press.target.tagName === "INPUT" || press.ctrlKey || press.metaKey || press.altKey || !KEYS.has(press.key)) return;
  press.preventDefault();
  KEYS.get(press.key)();
};
byId("zoom-in").onclick = KEYS.get("+");
byId("zoom-out").onclick = KEYS.get("-");
byId("fit").onclick = KEYS.get("0");

scroller.onscroll = redraw;
matchMedia("(prefers-color-scheme: dark)").onchange = redraw;
new ResizeObserver(layOut).observe(scroller);
document.title = byId("name").textContent = trace.name;
layOut();
choose(null);
