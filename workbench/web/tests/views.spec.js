import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { expectAccessible, inked, openTab, test } from "./fixtures.js";

const losses = "Run an AC power flow on the IEEE 39-bus network and report active power losses.";
let study, stock;

test.beforeAll(async ({ folder }) => {
  await folder.ask("losses", losses);
  await folder.ask("ends", "IEEE-39节点系统中线路11连接哪两个母线?");
  await folder.ask("no-line", "What is the loading of line 171 in case39?");
  study = await folder.converse([losses, "Take line 17 out of service and list the 3 most loaded lines."]);
  const question = "Which assets in warehouse-a need reordering?";
  stock = JSON.parse(await folder.run("capstone", "ask", "--app", "inventory", "--output", "composite", question)).core
    .run_id;
});

test("runs are found by text, status, application and date", async ({ page }) => {
  const rows = page.locator("tbody tr");
  await page.goto("/");
  await expect(rows.filter({ hasText: study })).toBeVisible();
  await expectAccessible(page);
  await page.keyboard.press("/");
  await page.keyboard.type("线路11");
  await expect(rows).toHaveText([/ends/]);
  await page.goto("/#/?status=declined");
  // Other tests share the folder, and may have left declined runs too.
  await expect(rows.filter({ hasText: "no-line" })).toBeVisible();
  await expect(rows.filter({ hasNotText: "declined" })).toHaveCount(0);
  await page.getByLabel("Status").selectOption("");
  await page.getByLabel("Application").selectOption("inventory");
  await expect(rows).toHaveText([/warehouse-a/]);
  await page.getByLabel("To", { exact: true }).fill("2020-01-01");
  await expect(page.getByText("No run matches")).toBeVisible();
});

test("a number leads to its cell, call and revision, by keyboard too", async ({ page }) => {
  await page.goto("/#/run/losses/answer");
  await expect(page.locator("#verification")).toContainText("intact");
  await page.getByRole("link", { name: "43.6411 MW" }).press("Enter");
  await page.reload(); // the address holds the claim
  const panel = page.getByRole("complementary");
  await expect(panel.locator(".pointed")).toHaveText("43.6411");
  await expect(panel).toContainText(/Call.*analysis.*Revision.*39 [0-9a-f]{8}/s);
  await expectAccessible(page);
  await panel.press("Escape");
  await expect(panel).toHaveCount(0);
});

test("the trajectory gives each call's duration and events", async ({ page }) => {
  await page.goto("/#/run/losses/trajectory");
  const row = page.getByRole("row").filter({ hasText: "context.open" });
  await expect(row).toContainText(/ms.*\d ms/s);
  await row.getByRole("link").click();
  await expect(page.getByRole("complementary")).toContainText(/model_id.*call\.admitted/s);
  await expectAccessible(page);
});

test("the context shows the lineage and what was carried", async ({ page }) => {
  await page.goto(`/#/run/${study}/context`);
  await expect(page.locator(".lineage li")).toHaveText([/39/, /line 17: taken out of service/]);
  await expect(page.locator("details[open]")).toContainText("39");
  await expectAccessible(page);
});

test("result tables sort, filter, page and download", async ({ page }) => {
  await page.goto("/#/run/losses/evidence");
  await expect(page.getByRole("img", { name: "Voltage profile" }).locator("circle")).toHaveCount(39);
  await expectAccessible(page);
  await openTab(page, "res_line");
  const lines = page.locator("tbody td:first-child");
  await page.getByRole("button", { name: "Next" }).click();
  await expect(lines).toHaveCount(10);
  await page.getByRole("button", { name: "loading_percent" }).click();
  await page.getByRole("searchbox").fill("loading_percent > 66");
  await expect(lines.first()).toHaveText("21"); // pandapower 3.4.0 ranks 21, 11, 26, 2, 29
  await expect(lines.nth(1)).toHaveText("11");
  await expect(page.getByRole("button", { name: "Next" })).toHaveCount(0);
  await expectAccessible(page);
  const [download] = await Promise.all([page.waitForEvent("download"), openTab(page, "CSV")]);
  const csv = readFileSync(await download.path(), "utf8")
    .trim()
    .split("\n");
  expect(csv).toHaveLength(1 + (await lines.count()));
  expect(csv[1]).toMatch(/^21,/);
});

test("the diagram marks outages, violations and the answer, in both themes", async ({ page }) => {
  await page.goto(`/#/run/${study}/network?turn=2`);
  const legend = page.locator(".legend");
  await expect(legend).toContainText("switched off: line 17");
  await expect(legend).toContainText(/beyond a limit:.*line 11/);
  await expect(legend).toContainText(/in the answer:.*line 11/);
  await expect.poll(() => inked(page.locator("canvas"))).toBeGreaterThan(2000);
  const before = await inked(page.locator("canvas"));
  await page.locator(".stage").press("-");
  expect(await inked(page.locator("canvas"))).toBeLessThan(before);
  await page.getByLabel("Automatic layout").check();
  await page.getByLabel("Find an element").fill("bus 35");
  await expect(page.getByRole("status")).toContainText("voltage 1.0636 p.u. · beyond its limit");
  await expectAccessible(page);
  await page.getByRole("button", { name: "Use dark theme" }).click();
  for (const tab of ["Answer", "Trajectory", "Evidence", "Network"]) {
    await openTab(page, tab);
    await expectAccessible(page);
  }
});

test("two runs stand side by side with their difference", async ({ page }) => {
  await page.goto("/#/run/losses/compare");
  await page.getByRole("region", { name: "Left" }).getByLabel("View").selectOption({ label: "res_line" });
  await page.getByLabel("Compare with").selectOption(study);
  const difference = page.getByRole("region", { name: "Difference" });
  await difference.getByRole("searchbox").fill("index=17");
  await expect(difference.locator("tbody td").nth(1)).toHaveText(/^-317\.\d+$/); // the flow that line 17 had
  await expectAccessible(page);
});

test("another pack shows up with no code of its own", async ({ page }) => {
  await page.goto(`/#/run/${stock}/answer`);
  const claim = page.locator("a.claim").last();
  await claim.click();
  await expect(page.locator(".pointed")).toHaveText(/\S/);
  expect(await claim.textContent()).toContain(await page.locator(".pointed").textContent());
  for (const tab of ["Trajectory", "Context", "Evidence", "Compare", "Network"]) {
    await openTab(page, tab);
    await expectAccessible(page);
    await expect(page.getByRole("alert")).toHaveCount(0);
  }
  await expect(page.getByText("No result so far has a diagram.")).toBeVisible();
});

test("a run in progress updates live", async ({ page, folder }) => {
  const chat = folder.start("capstone", "chat", "--offline");
  await page.goto("/#/?status=running");
  await page.locator("tbody a").click();
  await expect(page.locator(".heading .badge")).toHaveText("running");
  chat.stdin.write(`${losses}\n`);
  await expect(page.getByRole("link", { name: "43.6411 MW" })).toBeVisible();
  chat.stdin.end();
  await expect(page.locator("#verification")).toContainText("intact");
});

test("the report stands alone, with findings, pictures and exports", async ({ page, folder }) => {
  const copy = folder.write("sent.html", readFileSync(folder.path("runs", study, "report.html")));
  await page.goto(`file://${folder.path(copy)}`);
  await page.locator(".findings").getByRole("link", { name: "43.6411 MW" }).click();
  await expect(page.locator("tr:target")).toContainText(/43\.6411\d* MW.*loss.*revision/s);
  await expect(page.locator(".assumptions li").first()).toContainText("(question 1, 2)");
  await expect(page.locator(".findings").getByRole("link", { name: "Full answer" })).toHaveAttribute("href", "#turn-2");
  await expect(page.getByRole("img", { name: "Most loaded lines" })).toHaveCount(2);
  await expect.poll(() => inked(page.locator("canvas").first())).toBeGreaterThan(2000);
  for (const [name, start] of [
    [/XLSX/, "PK"],
    [/res_bus$/, "index,vm_pu"],
  ]) {
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      page.getByRole("link", { name }).first().click(),
    ]);
    expect(readFileSync(await download.path(), "latin1").slice(0, start.length)).toBe(start);
  }
  await expectAccessible(page);
});
