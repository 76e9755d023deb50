// The side panel. All that comes from the trace goes in as text, never as markup.

const NEIGHBOURS_SHOWN = 20;

function element(tag, text, ...children) {
  const made = document.createElement(tag);
  made.append(text ?? "", ...children);
  return made;
}

const definitions = pairs => element("dl", "", ...pairs.flatMap(([term, text]) => [element("dt", term), element("dd", text)]));

/** Keeps each number as it was written where the browser can, since a double would round large ones. */
const exactFields = event => JSON.parse(event.line, (key, value, context) =>
  typeof value === "number" && context ? JSON.rawJSON(context.source) : value);

function describeEvent(event) {
  const fields = exactFields(event);
  return [event.kind, event.port, "value" in fields ? JSON.stringify(fields.value) : event.state].filter(Boolean).join(" ").slice(0, 200);
}

function showHelp(panel) {
  panel.replaceChildren(element("h2", "Click an event for its details"), definitions([
    ["Zoom", "Ctrl + wheel, pinch, double click, + and −"],
    ["Pan", "drag, or Shift + wheel"],
    ["Whole run", "0"],
    ["← →", "the model's previous and next event"],
    ["↑ ↓", "the trace's previous and next event"],
    ["Esc", "this help"],
  ]));
}

function showDetails(panel, trace, event, choose) {
  const fields = exactFields(event);
  const seconds = key => key in fields ? `${JSON.stringify(fields[key])} s` : undefined;
  const isTransition = ROW_OF_EVENT.get(event.kind) === "states" && event.kind !== "removed";
  const run = event.lane.activities;
  const at = firstWhere(run, other => other.index >= event.index);
  const [start, end] = run[at] !== event ? [] : event.kind === "start" ? [event, run[at + 1]] : [run[at - 1], event];
  const facts = [
    ["time", seconds("t")], ["step", event.step], ["port", event.port], ["type", fields.type], ["state", event.state],
    ["elapsed", seconds("elapsed")], ["next", isTransition ? seconds("next") ?? "never (passive)" : undefined],
    ["run", start && end ? `${end.kind} after ${formatDuration(end.t - start.t)}` : undefined],
    ["late by", event.late === undefined ? undefined : formatDuration(event.late)],
  ];
  panel.replaceChildren(element("h2", `${laneName(event.lane)}: ${event.kind}`), definitions(facts.filter(([, text]) => text !== undefined)));
  if ("value" in fields) panel.append(element("h3", "Value"), element("pre", JSON.stringify(fields.value, null, 2)));

  // Events of one instant lie on top of each other on the timeline, so they are listed here.
  const first = firstWhere(trace.events, other => other.t >= event.t);
  const last = firstWhere(trace.events, other => other.t > event.t);
  let step;
  for (const other of trace.events.slice(Math.max(first, event.index - NEIGHBOURS_SHOWN), Math.min(last, event.index + NEIGHBOURS_SHOWN))) {
    if (other.step !== step) panel.append(element("h3", step === undefined ? `${last - first} at this time · step ${other.step}` : `step ${other.step}`));
    step = other.step;
    const button = element("button", element("b", laneName(other.lane)), ` ${describeEvent(other)}`);
    if (other === event) button.setAttribute("aria-current", "true");
    button.onclick = () => choose(other);
    panel.append(button);
  }
}
