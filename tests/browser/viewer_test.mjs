// The trace viewer, on pages that `rtdevs view` writes.

import assert from "node:assert/strict";
import {writeFileSync} from "node:fs";
import {join} from "node:path";
import {runProgram, withBrowser} from "./driver.mjs";

await withBrowser(async (page, scratch) => {
  const trace = join(scratch, "run.jsonl");
  const view = async () => {
    runProgram("rtdevs", "view", trace, "-o", join(scratch, "run.html"));
    await page.open(join(scratch, "run.html"));
  };
  const viewEvents = events => {
    writeFileSync(trace, [{format: "rtdevs-trace", version: 1}, ...events].map(line => `${JSON.stringify(line)}\n`).join(""));
    return view();
  };
  /** The middle of a lane's row at a time, on the canvas. */
  const point = (path, row, time) => page.evaluate(`[Math.floor(timeline.x(${time})), Math.floor(ROWS.${row}[0] + ROWS.${row}[1] / 2 +
    timeline.laneTop(timeline.lanes.findIndex(lane => lane.path === ${JSON.stringify(path)})))]`);
  const click = async (...place) => {
    const [x, y] = await point(...place);
    await page.click(x, y + await page.evaluate("canvas.getBoundingClientRect().top"));
  };
  const assertPainted = async (colour, ...place) => {
    const [red, green, blue] = await page.evaluate(`[...timeline.context.getImageData(${await point(...place)}, 1, 1).data]`);
    assert.equal(`#${Buffer.from([red, green, blue]).toString("hex")}`, await page.evaluate(`timeline.colour("${colour}")`));
  };
  const lanes = () => page.evaluate("timeline.lanes.map(lane => lane.path)");

  // A run's lanes, details, keys, filter and search.
  runProgram("rtdevs", "run", "docs/examples/models/factory.json", "--trace", trace);
  await view();
  assert.deepEqual(await lanes(), ["", "sales", "press", "press.machine", "press.belt", "packing", "packing.wrap", "packing.box"]);
  await assertPainted("output", "packing.box", "outputs", 7.5);
  await click("press.machine", "states", 2.5);
  assert.match(await page.text("#details"), /^press\.machine: external[^]*1 in service, 1 waiting/);
  await page.press("ArrowRight");
  assert.match(await page.text("#details"), /^press\.machine: output\s+time\s+3 s/);
  await page.press("+");
  assert.equal(await page.text("#span"), "showing 5.25 s");
  await page.press("0");
  assert.equal(await page.text("#span"), "showing 10.5 s");
  await page.type("#models", "pack*box sales");
  assert.deepEqual(await lanes(), ["sales", "packing.box"]);
  await page.type("#search", "[3]");
  await page.press("Enter");
  assert.match(await page.text("#details"), /^packing\.box: output\s+time\s+10\.5 s/);

  // Activities and lateness, and text that must stay text.
  const markup = "</script><!--<img src=x onerror=alert(1)>";
  await viewEvents([
    {t: 0, event: "initial", state: markup, late: 0},
    {t: 1, event: "start", port: "look", late: 0.002}, {t: 2, event: "result", port: "look", late: 0},
    {t: 3, event: "start", port: "look", late: 0}, {t: 5, event: "miss", port: "look", late: 0},
  ].map(event => ({step: 0, model: markup, ...event})));
  await assertPainted("result", markup, "activities", 1.5);
  await assertPainted("miss", markup, "activities", 4);
  await click(markup, "activities", 1.5);
  assert.match(await page.text("#details"), /result after 1 s\s+late by\s+2 ms/);
  assert.ok((await page.text("#details")).startsWith(markup));
  assert.equal(await page.evaluate("document.images.length"), 0);

  await viewEvents([]);
  assert.match(await page.text("#summary"), /^0 events/);

  // At 100,000 events a frame draws no more than the pixels can show, and the last lane can be reached.
  await viewEvents(Array.from({length: 100_000}, (_, index) =>
    ({t: index, step: 0, model: index % 2 ? `cell[${index % 1000}]` : "hub", event: "output", port: "out", value: index})));
  assert.match(await page.text("#summary"), /^100,000 events · 501 models/);
  assert.ok(await page.evaluate(`{
    let marks = 0;
    timeline.eachColumn(trace.lanes[0].outputs, () => ++marks);
    marks > 100 && marks <= timeline.width;
  }`));
  await page.type("#search", ":99999}");
  await page.press("Enter");
  await click("cell[999]", "outputs", 50_999);
  assert.match(await page.text("#details"), /^cell\[999\]: output\s+time\s+50999 s/);
});
