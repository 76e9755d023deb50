// Drives headless Chromium over its DevTools pipe, with no packages and no network.

import {execFileSync, spawn} from "node:child_process";
import {once} from "node:events";
import {existsSync, mkdtempSync, writeFileSync} from "node:fs";
import {rm} from "node:fs/promises";
import {tmpdir} from "node:os";
import {delimiter, join} from "node:path";
import {pathToFileURL} from "node:url";

const SKIPPED = 77;

/** Runs one of the built programs, and returns what it printed. */
export function runProgram(name, ...args) {
  return execFileSync(join(process.env.RTDEVS_BIN ?? "build/bin", name), args, {encoding: "utf8", maxBuffer: 1 << 28});
}

class Page {
  #browser;
  #session;
  #replies = new Map();
  #sent = 0;
  #onLoad = () => {};
  /** Uncaught exceptions, and what the browser logged as errors. */
  errors = [];

  constructor(browser) {
    this.#browser = browser;
    let pending = "";
    browser.stdio[4].setEncoding("utf8").on("data", chunk => {
      const messages = (pending + chunk).split("\0");
      pending = messages.pop();
      for (const message of messages) this.#receive(JSON.parse(message));
    });
    browser.on("exit", () => this.#replies.forEach(reply => reply.reject(new Error("Chromium has ended"))));
  }

  #receive({id, result, error, method, params}) {
    const reply = this.#replies.get(id);
    this.#replies.delete(id);
    if (error) reply?.reject(new Error(error.message)); else reply?.resolve(result);
    if (method === "Page.loadEventFired") this.#onLoad();
    if (method === "Runtime.exceptionThrown") this.errors.push(params.exceptionDetails.exception?.description);
    if (method === "Log.entryAdded" && params.entry.level === "error") this.errors.push(params.entry.text);
  }

  /** Any command of the DevTools protocol. */
  send(method, params = {}) {
    const id = ++this.#sent;
    this.#browser.stdio[3].write(`${JSON.stringify({id, method, params, sessionId: this.#session})}\0`);
    return new Promise((resolve, reject) => this.#replies.set(id, {resolve, reject}));
  }

  async open(file, {width = 1400, height = 800, scheme = "light"} = {}) {
    if (!this.#session) {
      const {targetId} = await this.send("Target.createTarget", {url: "about:blank"});
      this.#session = (await this.send("Target.attachToTarget", {targetId, flatten: true})).sessionId;
      for (const domain of ["Page", "Runtime", "Log"]) await this.send(`${domain}.enable`);
    }
    await this.send("Emulation.setDeviceMetricsOverride", {width, height, deviceScaleFactor: 1, mobile: false});
    await this.send("Emulation.setEmulatedMedia", {features: [{name: "prefers-color-scheme", value: scheme}]});
    const loaded = new Promise(resolve => { this.#onLoad = resolve; });
    await this.send("Page.navigate", {url: pathToFileURL(file).href});
    await loaded;
    await this.frame();
  }

  /** The value of an expression in the page, once any promise has settled. */
  async evaluate(expression) {
    const {result, exceptionDetails} = await this.send("Runtime.evaluate", {expression, returnByValue: true, awaitPromise: true});
    if (exceptionDetails) throw new Error(exceptionDetails.exception?.description ?? exceptionDetails.text);
    return result.value;
  }

  frame() { return this.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"); }
  text(selector) { return this.evaluate(`document.querySelector(${JSON.stringify(selector)}).innerText`); }

  async click(x, y) {
    for (const type of ["mousePressed", "mouseReleased"]) await this.send("Input.dispatchMouseEvent", {type, x, y, button: "left", clickCount: 1});
    await this.frame();
  }

  /** `key` is as in KeyboardEvent, such as "+" or "ArrowLeft". */
  async press(key) {
    for (const type of ["keyDown", "keyUp"]) await this.send("Input.dispatchKeyEvent", {type, key});
    await this.frame();
  }

  /** Replaces what a field holds, and leaves the focus in it. */
  async type(selector, text) {
    await this.evaluate(`(field => { field.focus(); field.select(); })(document.querySelector(${JSON.stringify(selector)}))`);
    await this.send("Input.insertText", {text});
    await this.frame();
  }

  async screenshot(file) { writeFileSync(file, (await this.send("Page.captureScreenshot")).data, "base64"); }
}

/** Calls `test(page, scratchFolder)`. It fails if the page had an error, and is skipped where there is no Chromium. */
export async function withBrowser(test) {
  const program = ["chromium", "chromium-browser", "google-chrome"]
    .flatMap(name => process.env.PATH.split(delimiter).map(folder => join(folder, name))).find(existsSync);
  if (!program) {
    console.log("skipped: Chromium is not installed");
    process.exit(SKIPPED);
  }
  const scratch = mkdtempSync(join(tmpdir(), "rtdevs-browser-"));
  const browser = spawn(program, [
    "--headless", "--remote-debugging-pipe", `--user-data-dir=${join(scratch, "profile")}`, "--no-first-run",
    "--disable-gpu", "--disable-dev-shm-usage", "--disable-background-networking", "--disable-component-update",
    "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND",
    ...process.getuid() === 0 ? ["--no-sandbox"] : [],  // It does not start as root otherwise.
  ], {stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"], detached: true, env: {...process.env, TMPDIR: scratch}});
  const ended = once(browser, "exit");
  try {
    const page = new Page(browser);
    await test(page, scratch);
    if (page.errors.length > 0) throw new Error(`the page had errors:\n${page.errors.join("\n")}`);
  } finally {
    // Its whole process group, or a child would go on writing to the profile while that is removed.
    if (browser.exitCode === null && browser.signalCode === null) process.kill(-browser.pid, "SIGKILL");
    await ended;
    await rm(scratch, {recursive: true, force: true, maxRetries: 10});
  }
}
