import { once } from "node:events";
import { mkdirSync, readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { expect } from "@playwright/test";
import { expectAccessible, openTab, test } from "./fixtures.js";

const markup = "</script><img src=x onerror=alert()><script>alert()</script>";
const injected = (page) => page.locator("main img, main script:not([type='application/json'])");

test("a question with HTML is shown literally", async ({ page, folder }) => {
  const run = await folder.converse([markup]);
  for (const url of [
    "/",
    `/#/run/${run}/answer`,
    `/#/run/${run}/trajectory`,
    `file://${folder.path("runs", run, "report.html")}`,
  ]) {
    await page.goto(url);
    await expect(page.locator("main")).toContainText(markup);
    await expect(injected(page)).toHaveCount(0);
  }
});

test("a bus name with HTML is shown literally", async ({ page, folder }) => {
  const network = folder.write(
    "two.m",
    `function mpc = two
mpc.version = '2';
mpc.baseMVA = 100;
mpc.bus = [1 3 0 0 0 0 1 1 0 110 1 1.1 0.9; 2 1 40 10 0 0 1 1 0 110 1 1.1 0.9];
mpc.gen = [1 0 0 99 -99 1 100 1 99 0];
mpc.branch = [1 2 0.01 0.1 0 90 90 90 0 0 1 -360 360];
mpc.bus_name = {'source'; '${markup}'};
`,
  );
  const run = await folder.converse(["Which bus has the lowest voltage?"], "--network", network);
  await page.goto(`/#/run/${run}/answer`);
  await page.locator("a.claim").first().click();
  await expect(page.getByRole("complementary")).toContainText(markup);
  await expect(injected(page)).toHaveCount(0);
  for (const url of [`/#/run/${run}/network`, `file://${folder.path("runs", run, "report.html")}`]) {
    await page.goto(url);
    await page.getByLabel("Find an element").fill("bus 2");
    await expect(page.getByRole("status")).toContainText(markup);
    await expect(injected(page)).toHaveCount(0);
  }
});

test("a model's reply with HTML is shown literally, with its retry, rejection and tokens", async ({ page, folder }) => {
  const replies = [undefined, `The losses are 12.5 MW. ${markup}`, "A slack bus balances the network."];
  const provider = createServer((_, response) => {
    const content = replies.shift();
    if (!content) return response.writeHead(429, { "Retry-After": "0" }).end("{}");
    const chunk = {
      choices: [{ index: 0, delta: { content }, finish_reason: "stop" }],
      usage: { prompt_tokens: 700, completion_tokens: 20 },
    };
    response
      .writeHead(200, { "Content-Type": "text/event-stream" })
      .end(`data: ${JSON.stringify(chunk)}\n\ndata: [DONE]\n\n`);
  });
  await once(provider.listen(0, "127.0.0.1"), "listening");
  const flags = [
    "--provider",
    "openrouter",
    "--api-key-env",
    "TEST_KEY",
    "--base-url",
    `http://127.0.0.1:${provider.address().port}`,
  ];
  await folder
    .run("grid-agent", "run", "--question-id", "model", ...flags, "What is a slack bus?")
    .finally(() => provider.close());

  await page.goto("/#/run/model/answer");
  await expect(page.locator(".prose")).toContainText("A slack bus balances the network.");
  await openTab(page, "Trajectory");
  await expect(page.getByText("Tokens: 1,400 in, 40 out")).toBeVisible();
  await page.getByRole("link", { name: "answer.rejected" }).click();
  await expect(page.getByRole("complementary")).toContainText(markup);
  await expect(injected(page)).toHaveCount(0);
  await page.getByLabel("Show").selectOption("trouble");
  await expect(page.locator("tbody tr")).toHaveText([/429/, /answer\.rejected/]);
  await expectAccessible(page);
});

test("a damaged run is shown as damaged, and a broken one hides no other", async ({ page, folder }) => {
  await folder.ask("altered", "What are the losses of case39?");
  for (const name of readdirSync(folder.path("runs/altered/domains/grid/records"))) {
    const file = `runs/altered/domains/grid/records/${name}`;
    folder.write(file, readFileSync(folder.path(file), "utf8").replace("43.64", "13.64"));
  }
  mkdirSync(folder.path("runs/torn/core"), { recursive: true });
  folder.write("runs/torn/core/events.jsonl", '{"seq":1,"pr');

  await page.goto("/");
  await expect(page.getByRole("row").filter({ hasText: "torn" })).toContainText("unreadable");
  await page.getByRole("row").filter({ hasText: "altered" }).getByRole("link").click();
  await expect(page.locator("#verification")).toHaveText("damaged");
  await expect(page.getByRole("alert").first()).toContainText("domains/grid/records/");
  await expect(page.locator("a.claim")).toHaveCount(0);
  await expectAccessible(page);
  for (const run of ["altered", "torn"]) {
    for (const tab of ["answer", "trajectory", "context", "evidence", "network", "compare"]) {
      await page.goto(`/#/run/${run}/${tab}`);
      await expect(page.locator(".loading")).toHaveCount(0);
      await expect(page.locator("main")).not.toContainText("13.64");
    }
  }
});
