// The replay page of a match, in a real browser.

import assert from "node:assert/strict";
import {readFileSync, writeFileSync} from "node:fs";
import {join} from "node:path";
import {runProgram, withBrowser} from "./driver.mjs";

const SPEECH = "</script>";
const NAME = "<img src=x onerror=\"window.broken=true\">";

/** The simple agent, with one more component that writes `text` to the server in every cycle. */
function agentThatSends(text, file) {
  const agent = JSON.parse(readFileSync("soccer/agents/simple.json", "utf8").replaceAll(/\/\/.*/g, ""));
  agent.components.Extra = {type: "generator", params: {period: "100ms", start: "190ms", value: text}};
  agent.Cyy.push(["Extra.out", "out"]);
  writeFileSync(file, JSON.stringify(agent));
  return file;
}

await withBrowser(async (page, scratch) => {
  // The right team leaves at once, so that there is a goal to mark.
  const result = JSON.parse(runProgram("rtdevs-soccer", "match", "--json", "--cycles", "500", "--out", scratch,
    "--left", agentThatSends(`(say "${SPEECH}")`, join(scratch, "talker.json")), "--left-name", "-_+",
    "--right", agentThatSends("(bye)", join(scratch, "leaver.json"))));
  assert.ok(result.score[0] > 0);
  const file = join(scratch, "match.html");
  const frame = async () => Number(await page.evaluate("document.querySelector('#scrubber').value"));
  const count = selector => page.evaluate(`document.querySelectorAll(${JSON.stringify(selector)}).length`);
  const picture = () => page.evaluate("document.querySelector('#pitch').toDataURL()");
  const click = async (selector, share = 0.5) => {
    const box = await page.evaluate(`document.querySelector(${JSON.stringify(selector)}).getBoundingClientRect().toJSON()`);
    await page.click(box.x + share * box.width, box.y + box.height / 2);
  };
  const until = async condition => { while (!await condition()) await page.frame(); };

  await page.open(file, {width: 1000, height: 600});
  assert.equal(await page.evaluate("document.title"), `-_+ ${result.score.join("–")} Blue`);
  assert.equal(await page.evaluate("performance.getEntriesByType('resource').length"), 0);

  // It plays by itself, and the button pauses it.
  await until(async () => await frame() > 0);
  await click("#play");
  const paused = await page.evaluate("view.moment");
  await page.frame();
  assert.equal(await page.evaluate("view.moment"), paused);
  await page.press("ArrowRight");
  assert.equal(await frame(), Math.floor(paused) + 1);

  // Each goal has a mark, which leads to the moments before it.
  assert.equal(await count("#goals .left"), result.score[0]);
  await click("#goals button");
  assert.equal(await page.text("#score"), "0 – 0");
  await page.evaluate("seek(view.moment + LEAD_IN_FRAMES)");
  assert.equal(await page.text("#score"), "1 – 0");
  assert.equal(await page.text("#banner"), "Goal for -_+, 1-0");

  await click("#scrubber", 0.999);
  assert.equal(await page.text("#clock"), "00:50");
  assert.equal(await page.text("#score"), result.score.join(" – "));

  // A tenth of a second at four times the speed is four frames.
  await page.evaluate("document.querySelector('#speed').value = '4'; play(true); tick(0); tick(100); play(false)");
  assert.equal(await frame(), 4);

  // A chosen player shows its mind, and its speech stays text.
  await page.evaluate("seek(30)");
  const plain = await picture();
  await click("#squads button:nth-child(7)");
  assert.notEqual(await picture(), plain);
  assert.match(await page.text("#strategy"), /^(attack|defend|go to ball|shoot)$/);
  assert.match(await page.text("#own-error"), /^0\.\d\d m off$/);
  assert.equal(await page.text("#speech"), `“${SPEECH}”`);
  await page.press("Escape");
  assert.equal(await picture(), plain);

  // The pitch refuses such a name, as the official server does, so it is put into the page's data here.
  const renamed = join(scratch, "renamed.html");
  const quoted = JSON.stringify(NAME).slice(1, -1).replaceAll("<", "\\u003c");
  writeFileSync(renamed, readFileSync(file, "utf8").replaceAll(/(?<="|for )-_\+(?=[",])/g, quoted));
  await page.open(renamed, {width: 1000, height: 600});
  assert.equal(await page.text("#left-name"), NAME);
  assert.ok((await page.text("#events")).includes(`Kick-off for ${NAME}`));
  assert.equal(await count("img"), 0);
});
