// Takes the manual's picture of the workbench, from a real run.
import { chromium } from "@playwright/test";
import { launchOptions } from "./browser.js";
import { Folder } from "./programs.js";

const folder = new Folder();
const browser = await chromium.launch(launchOptions);
try {
  await folder.converse(
    [
      "Run an AC power flow on the IEEE 39-bus network and report active power losses.",
      "Take line 17 out of service and list the 3 most loaded lines.",
    ],
    "--question-id",
    "outage-study",
  );
  const page = await browser.newPage({ viewport: { width: 1280, height: 890 } });
  await page.goto(await folder.serve());
  await page.getByRole("link", { name: "Run an AC power flow" }).first().click();
  await page.getByRole("link", { name: "132.505%" }).click();
  await page.getByRole("cell", { name: "132.505", exact: true }).waitFor();
  await page.screenshot({ path: process.argv[2] });
} finally {
  await browser.close();
  folder.remove();
}
