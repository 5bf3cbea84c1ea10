import AxeBuilder from "@axe-core/playwright";
import { test as base, expect } from "@playwright/test";
import { Folder } from "./programs.js";

export const test = base.extend({
  folder: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const folder = new Folder();
      await use(folder);
      folder.remove();
    },
    { scope: "worker" },
  ],
  address: [async ({ folder }, use) => use(await folder.serve()), { scope: "worker" }],
  baseURL: ({ address }, use) => use(address),

  // Every test fails on a console error, a dialog or a request to anywhere else.
  page: async ({ page, address }, use) => {
    const faults = [];
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("dialog", (dialog) => faults.push("a script ran") && dialog.dismiss());
    page.on("request", (request) => {
      if (request.url().startsWith("http") && !request.url().startsWith(address)) faults.push(request.url());
    });
    await use(page);
    expect(faults).toEqual([]);
  },
});

export async function expectAccessible(page) {
  await expect(page.locator(".loading")).toHaveCount(0);
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  expect(serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
}

export const openTab = (page, name) => page.getByRole("link", { name, exact: true }).first().click();

/** Counts the canvas's pixels that are drawn on. */
export const inked = (canvas) =>
  canvas.evaluate((element) => {
    const { data } = element.getContext("2d").getImageData(0, 0, element.width || 1, element.height || 1);
    return data.filter((value, i) => i % 4 === 3 && value > 0).length;
  });
