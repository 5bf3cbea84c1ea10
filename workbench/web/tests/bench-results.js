// Prints, as JSON, how long the workbench takes to show the last result of each run. `make bench` runs it.
// Usage: node bench-results.js RUNS_FOLDER RUN_ID...
import { symlinkSync } from "node:fs";
import { chromium } from "@playwright/test";
import { launchOptions } from "./browser.js";
import { Folder } from "./programs.js";

const [runs, ...ids] = process.argv.slice(2);
const browser = await chromium.launch(launchOptions);
const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
const folder = new Folder();

/** Runs in the page: goes to a run's evidence, and ends with the first frame that has nothing left to load. */
async function show(id) {
  const frame = () => new Promise(requestAnimationFrame);
  const until = async (done) => {
    while (!done()) await frame();
  };
  location.hash = "#/run/none/evidence";
  await until(() => !document.querySelector(".pills"));
  const started = performance.now();
  location.hash = `#/run/${id}/evidence`;
  await until(() => document.querySelector(".pills") && !document.querySelector(".loading"));
  await frame();
  return performance.now() - started;
}

try {
  symlinkSync(runs, folder.path("runs"));
  await page.goto(await folder.serve());
  const times = {};
  for (const id of ids) times[id] = await page.evaluate(show, id);
  console.log(JSON.stringify(times));
} finally {
  await browser.close();
  folder.remove();
}
