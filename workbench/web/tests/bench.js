// Prints, as JSON, how long the workbench takes on large inputs. `make bench` runs it.
import { linkSync, mkdirSync, readdirSync } from "node:fs";
import { chromium } from "@playwright/test";
import { launchOptions } from "./browser.js";
import { Folder } from "./programs.js";

const browser = await chromium.launch(launchOptions);
const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
const [long, many] = [new Folder(), new Folder()];

/** Times a page from the start of a new server, which has read nothing yet. */
async function open(folder, path, selector) {
  const times = [];
  for (let round = 0; round < 3; round++) {
    const started = performance.now();
    await page.goto((await folder.serve()) + path);
    await page.waitForFunction((selector) => document.querySelector(selector), selector);
    times.push(performance.now() - started);
    await page.waitForTimeout(1500); // lets the verification behind the page end
  }
  return Math.min(...times);
}

async function slowestFrames() {
  const { x, y, width, height } = await page.locator(".stage").boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down();
  await page.evaluate(() => {
    window.frames_ = [];
    const tick = (time) => window.frames_.push(time) && requestAnimationFrame(tick);
    requestAnimationFrame(tick);
  });
  await page.mouse.move(x + 40, y + 40, { steps: 120 });
  const times = await page.evaluate(() => window.frames_);
  const gaps = times.slice(1).map((time, i) => time - times[i]);
  return gaps.sort((a, b) => a - b)[Math.floor(0.95 * gaps.length)];
}

try {
  await long.run("capstone", "call", "--run-id", "long", ...Array(50_000).fill("analysis.operation.list"));
  await long.ask("large", "What are the losses of case9241pegase?");
  await many.ask("first", "What are the losses of case39?");
  const files = readdirSync(many.path("runs/first/core"), { withFileTypes: true }).filter((entry) => entry.isFile());
  for (let copy = 1; copy < 10_000; copy++) {
    mkdirSync(many.path(`runs/${copy}/core`), { recursive: true });
    for (const { name } of files) linkSync(many.path("runs/first/core", name), many.path(`runs/${copy}/core`, name));
  }
  const events = await open(long, "#/run/long/trajectory", "tbody tr");
  const runs = await open(many, "", "tbody tr");
  const diagram = await open(long, "#/run/large/network", "canvas:not([width='0'])");
  console.log(JSON.stringify({ events, runs, diagram, frame: await slowestFrames() }));
} finally {
  await browser.close();
  for (const folder of [long, many]) folder.remove();
}
