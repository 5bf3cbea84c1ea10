import { once } from "node:events";
import { createServer } from "node:net";
import { expect, test } from "@playwright/test";
import { inked } from "./fixtures.js";
import { Folder } from "./programs.js";

const answer = "43.6411";
let folder, api;

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

const share = async (expires) => (await folder.run("capstone", "share", "losses", "--expires", expires)).trim();

async function expectRefused(page, link, status, words) {
  expect((await page.goto(link)).status()).toBe(status);
  await expect(page.locator("body")).toContainText(words);
  expect(await page.content()).not.toContain(answer);
}

test.beforeAll(async () => {
  folder = new Folder();
  folder.options.env.CAPSTONE_SHARE_ORIGIN = `http://127.0.0.1:${await freePort()}`;
  await folder.ask("losses", "What are the losses of case39?");
  const [line] = await once(folder.start("capstone", "serve", "--listen", "127.0.0.1:0").stdout, "data");
  api = String(line).match(/http:\S+/)[0];
});
test.afterAll(() => folder.remove());

test("a link shows the report, in a sandbox that reaches nothing", async ({ page }) => {
  await page.goto(await share("7d"));
  await expect(page.locator("main")).toContainText(answer);
  await expect.poll(() => inked(page.locator("canvas").first())).toBeGreaterThan(0);
  const [download] = await Promise.all([page.waitForEvent("download"), page.locator("a[download]").last().click()]);
  expect(await download.failure()).toBeNull();
  expect(await page.evaluate(() => globalThis.origin)).toBe("null");
  await expect(page.evaluate(() => localStorage.length)).rejects.toThrow(/sandboxed/);
  await expect(page.evaluate((url) => fetch(url, { mode: "no-cors" }), `${api}/openapi.json`)).rejects.toThrow();
});

test("an altered link is refused", async ({ page }) => {
  const link = await share("1h");
  const later = link.replace(/\.(\d{10})\./, (_, seconds) => `.${Number(seconds) + 86400}.`);
  for (const altered of [later, link.slice(0, -1), `${link}A`]) await expectRefused(page, altered, 404, "not valid");
  await expectRefused(page, api + new URL(link).pathname, 404, "no such path");
});

test("a revoked link is refused, though the browser has shown it", async ({ page }) => {
  const link = await share("1h");
  expect((await page.goto(link)).status()).toBe(200);
  await folder.run("capstone", "share", "revoke", link);
  await expectRefused(page, link, 404, "revoked");
});

test("an expired link is refused", async ({ page }) => {
  const link = await share("1s");
  await page.waitForTimeout(1600);
  await expectRefused(page, link, 410, "expired");
});
