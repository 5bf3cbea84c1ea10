import { defineConfig } from "@playwright/test";
import { launchOptions } from "./tests/browser.js";

export default defineConfig({
  testDir: "tests",
  workers: 1,
  timeout: 60_000,
  expect: { timeout: 15_000 },
  reporter: "list",
  use: { launchOptions, viewport: { width: 1440, height: 900 } },
});
