// Draws the lanes on a canvas. It visits only the lanes in sight and about one event for each pixel of a row, so the
// cost of a frame does not grow with the trace.

const AXIS_HEIGHT = 28, LATENESS_HEIGHT = 56, LANE_HEIGHT = 46, MARGIN = 14;
// The top and the height of each row within a lane.
const ROWS = {inputs: [3, 7], states: [11, 18], activities: [30, 5], outputs: [36, 7]};
const STATE_HUES = [212, 152, 36, 330, 268, 186, 84, 8];
const SHORTEST_SPAN = 1e-8;

class Timeline {
  constructor(canvas, trace) {
    this.canvas = canvas;
    this.context = canvas.getContext("2d");
    this.trace = trace;
    this.lanes = trace.lanes;
    this.scroll = 0;
    this.chosen = null;
    this.hues = new Map();
    this.lanesTop = AXIS_HEIGHT + (trace.lateness.length > 0 ? LATENESS_HEIGHT : 0);
    this.longestName = trace.lanes.reduce((most, lane) => Math.max(most, laneName(lane).length), 0);
    this.whole = trace.end - trace.start || 1;
    this.show(trace.start, this.whole);
  }

  resize(width, height) {
    Object.assign(this, {width, height});
    Object.assign(this.canvas, {width: width * devicePixelRatio, height: height * devicePixelRatio});
    Object.assign(this.canvas.style, {width: `${width}px`, height: `${height}px`});
    this.gutter = Math.min(Math.max(110, 7.5 * this.longestName + 24), width * 0.3);
    this.plotWidth = width - this.gutter - 2 * MARGIN;
  }

  get fullHeight() { return this.lanesTop + this.lanes.length * LANE_HEIGHT; }
  x(t) { return this.gutter + MARGIN + (t - this.from) / this.span * this.plotWidth; }
  time(x) { return this.from + (x - this.gutter - MARGIN) / this.plotWidth * this.span; }
  laneTop(index) { return this.lanesTop + index * LANE_HEIGHT - this.scroll; }

  limitSpan(span) { return Math.min(Math.max(span, SHORTEST_SPAN, this.trace.end * 1e-12), this.whole); }
  show(from, span) {
    this.span = this.limitSpan(span);
    this.from = Math.min(Math.max(from, this.trace.start), this.trace.start + this.whole - this.span);
  }
  zoom(factor, fixedTime) {
    const span = this.limitSpan(this.span * factor);
    this.show(fixedTime - (fixedTime - this.from) * span / this.span, span);
  }

  /** The event under a point: the nearest mark of that row, or else the state or activity that holds there. */
  eventAt(x, y) {
    const reach = 6;
    const t = this.time(x);
    const nearest = list => {
      const after = firstWhere(list, event => event.t > t);
      const [left, right] = [list[after - 1], list[after]];
      const best = !right || (left && t - left.t <= right.t - t) ? left : right;
      return best && Math.abs(this.x(best.t) - x) <= reach ? best : null;
    };
    if (x < this.gutter || y < AXIS_HEIGHT) return null;
    if (y < this.lanesTop) return this.latestBetween(this.time(x - reach), this.time(x + reach));
    const index = Math.floor((y - this.laneTop(0)) / LANE_HEIGHT);
    const lane = this.lanes[index];
    if (!lane) return null;
    const row = Object.keys(ROWS).find(name => y - this.laneTop(index) <= ROWS[name][0] + ROWS[name][1]) ?? "outputs";
    const holding = list => list[firstWhere(list, event => event.t > t) - 1];
    const running = row === "activities" && holding(lane.activities)?.kind === "start" ? holding(lane.activities) : null;
    return nearest(lane[row]) ?? running ?? nearest(lane.all) ?? holding(lane.states) ?? null;
  }

  /** The event that was dispatched with the greatest lateness in that time. */
  latestBetween(from, until) {
    const list = this.trace.lateness;
    let worst = null;
    for (let i = firstWhere(list, event => event.t >= from); i < list.length && list[i].t <= until; ++i) {
      if (!worst || list[i].late > worst.late) worst = list[i];
    }
    return worst;
  }

  draw() {
    const style = getComputedStyle(this.canvas);
    const colours = new Map();
    this.colour = name => colours.get(name) ?? colours.set(name, style.getPropertyValue(`--${name}`)).get(name);
    this.context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    this.context.textBaseline = "middle";
    this.context.font = "12px system-ui, sans-serif";
    this.fill("page", 0, 0, this.width, this.height);
    const ticks = this.ticks();
    for (const tick of ticks) this.fill("rule", Math.round(this.x(tick.t)), 0, 1, this.height);

    const first = Math.floor(this.scroll / LANE_HEIGHT);
    const inSight = this.lanes.slice(first, first + Math.ceil(this.height / LANE_HEIGHT) + 1);
    inSight.forEach((lane, offset) => this.drawLane(lane, this.laneTop(first + offset)));
    if (this.chosen) this.drawChosen();
    this.fill("panel", 0, 0, this.gutter, this.height);
    inSight.forEach((lane, offset) => this.drawName(lane, this.laneTop(first + offset)));
    if (this.lanes.length === 0) this.text("faint", "No events to show", this.gutter + MARGIN, this.lanesTop + 24);

    this.fill("panel", 0, 0, this.width, this.lanesTop);
    for (const tick of ticks) {
      this.fill("faint", Math.round(this.x(tick.t)), AXIS_HEIGHT - 6, 1, 6);
      if (this.x(tick.t) + this.context.measureText(tick.label).width < this.width) this.text("faint", tick.label, this.x(tick.t), 12);
    }
    if (this.trace.lateness.length > 0) this.drawLateness();
    for (const y of [AXIS_HEIGHT, this.lanesTop]) this.fill("rule", 0, y - 1, this.width, 1);
    this.fill("rule", this.gutter - 1, 0, 1, this.height);
  }

  fill(colour, x, y, width, height) {
    this.context.fillStyle = this.colour(colour);
    this.context.fillRect(x, y, width, height);
  }
  text(colour, text, x, y) {
    this.context.fillStyle = this.colour(colour);
    this.context.fillText(text, x, y);
  }
  /** Cuts the text, at its start or its end, to fit. */
  fitted(text, room, keepEnd) {
    for (let count = Math.min(text.length, Math.floor(room / 4)); count > 1; count = Math.floor(count * 0.9)) {
      const cut = count === text.length ? text : keepEnd ? `…${text.slice(-count)}` : `${text.slice(0, count)}…`;
      if (this.context.measureText(cut).width <= room) return cut;
    }
    return text.length === 1 ? text : "";
  }

  ticks() {
    const least = this.span * 120 / Math.max(this.plotWidth, 120);
    const power = 10 ** Math.floor(Math.log10(least));
    const gap = Math.max(1e-9, power * [1, 2, 5, 10].find(factor => power * factor >= least));
    const end = this.from + this.span;
    const [scale, unit] = end >= 1 ? [1, "s"] : end >= 1e-3 ? [1e3, "ms"] : [1e6, "µs"];
    const digits = Math.max(0, Math.ceil(-Math.log10(gap * scale) - 1e-6));
    const ticks = [];
    for (let n = Math.ceil(this.from / gap); n * gap <= end; ++n) ticks.push({t: n * gap, label: `${(n * gap * scale).toFixed(digits)} ${unit}`});
    return ticks;
  }

  /** Visits the last event in each pixel column, and the last one before the view, with the event that follows it. */
  eachColumn(list, visit) {
    for (let i = Math.max(0, firstWhere(list, event => this.x(event.t) >= this.gutter) - 1); i < list.length;) {
      const x = Math.floor(this.x(list[i].t));
      if (x > this.width) return;
      i = firstWhere(list, event => this.x(event.t) >= x + 1, i + 1);
      const end = this.x(list[i]?.t ?? this.trace.start + this.whole) + (list[i] ? 0 : MARGIN);
      visit(list[i - 1], Math.max(x, this.gutter - MARGIN), Math.min(end, this.width), list[i]);
    }
  }

  drawLane(lane, top) {
    const context = this.context;
    this.eachColumn(lane.states, (event, x, end) => this.drawState(event, x, end, top + ROWS.states[0]));
    const [activityTop, activityHeight] = [top + ROWS.activities[0], ROWS.activities[1]];
    this.eachColumn(lane.activities, (event, x, end, following) => {
      const started = event.kind === "start";
      const outcome = started ? following?.kind : event.kind;
      this.fill(outcome === "miss" || outcome === "cancel" ? outcome : "result", x, activityTop, started ? Math.max(end - x, 2) : 2, activityHeight);
    });
    // A miss stays in sight however many results share its pixel.
    this.eachColumn(lane.misses, (event, x) => this.fill("miss", x - 1, activityTop - 2, 3, activityHeight + 4));
    for (const [row, colour] of [["inputs", "input"], ["outputs", "output"]]) {
      const [y, height] = [top + ROWS[row][0], ROWS[row][1]];
      context.fillStyle = this.colour(colour);
      this.eachColumn(lane[row], (event, x, end) => {
        if (end - x < 5) return context.fillRect(x, y, 1, height);
        context.beginPath();
        context.moveTo(x - 3.5, y);
        context.lineTo(x + 4.5, y);
        context.lineTo(x + 0.5, y + height);
        context.fill();
      });
    }
    this.fill("rule", 0, top + LANE_HEIGHT - 1, this.width, 1);
  }

  drawState(event, x, end, y) {
    const height = ROWS.states[1];
    if (event.kind === "removed") return this.text("miss", "✕ removed", x, y + height / 2);
    // States are coloured by their first word, so that "busy 3" and "busy 4" look alike. One with no text is grey.
    const word = /\p{L}+/u.exec(event.state ?? "")?.[0] ?? "";
    if (!this.hues.has(word)) this.hues.set(word, STATE_HUES[this.hues.size % STATE_HUES.length]);
    this.context.fillStyle = `hsl(${this.hues.get(word)} ${event.state ? 62 : 0}% ${this.colour("state-lightness")} / ${event.passive ? 0.35 : 1})`;
    this.context.fillRect(x, y, Math.max(end - x, 1), height);
    if (end - x > 4) this.fill("faint", x, y, 1, height);
    const left = Math.max(x, this.gutter) + 5;
    if (event.state && end - left > 20) this.text(event.passive ? "faint" : "text", this.fitted(String(event.state), end - left - 3), left, y + height / 2 + 1);
  }

  drawName(lane, top) {
    const colour = lane === this.chosen?.lane ? "chosen" : lane.states.length > 0 ? "text" : "faint";
    this.text(colour, this.fitted(laneName(lane), this.gutter - 20, true), 12, top + LANE_HEIGHT / 2 - 2);
    this.fill("rule", 0, top + LANE_HEIGHT - 1, this.gutter, 1);
  }

  drawLateness() {
    const list = this.trace.lateness;
    const columns = new Map();
    let worst = 0;
    for (let i = firstWhere(list, event => event.t >= this.from); i < list.length && list[i].t <= this.from + this.span; ++i) {
      const x = Math.floor(this.x(list[i].t));
      columns.set(x, Math.max(columns.get(x) ?? 0, list[i].late));
      worst = Math.max(worst, list[i].late);
    }
    for (const [x, late] of columns) {
      const height = 1 + (worst > 0 ? late / worst : 0) * (LATENESS_HEIGHT - 9);
      this.fill("late", x, this.lanesTop - 1 - height, 2, height);
    }
    this.text("text", "lateness", 12, AXIS_HEIGHT + 18);
    this.text("faint", `max ${formatDuration(worst)}`, 12, AXIS_HEIGHT + 36);
  }

  drawChosen() {
    const x = Math.floor(this.x(this.chosen.t));
    this.fill("chosen", x, 0, 1, this.height);
    const index = this.lanes.indexOf(this.chosen.lane);
    if (index < 0) return;
    const [top, height] = ROWS[ROW_OF_EVENT.get(this.chosen.kind)] ?? ROWS.states;
    this.context.strokeStyle = this.colour("chosen");
    this.context.lineWidth = 2;
    this.context.strokeRect(x - 6, this.laneTop(index) + top - 2, 13, height + 4);
  }
}
