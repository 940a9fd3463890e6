// Uses the inspector's page as a person would, on games that run in JVMs of their own. `.ci/inspector` runs it.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after, test } from "node:test";
import { chromium } from "playwright-core";

const HALF_SCREEN = { width: 720, height: 860 };
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--disable-gpu", "--disable-quic"] });
after(() => browser.close());

/** Starts a game and opens the address that it prints. The test fails on any error of the page, or request elsewhere. */
async function open(context, command, options = {}) {
  const game = spawn("java", ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", ...command], { stdio: ["ignore", "pipe", "inherit"] });
  context.after(() => game.kill());
  let address;
  for await (const line of createInterface(game.stdout)) {
    if ((address = line.match(/http:\S+/)?.[0])) break;
  }
  assert.ok(address, "the game prints its address");

  const page = await browser.newPage({ viewport: { width: 1200, height: 720 }, ...options });
  page.setDefaultTimeout(40_000);
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("console", (message) => message.type() === "error" && !/Failed to load resource/.test(message.text()) && faults.push(message.text()));
  page.on("request", (request) => request.url().startsWith(address) || faults.push(`a request for ${request.url()}`));
  context.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(address);
  return { game, page, address };
}

async function picture(page, name) {
  if (process.env.SCREENSHOTS) {
    await page.waitForFunction(() => !document.querySelector("[aria-busy=true]"));
    await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`) });
  }
}

const link = (page, name) => page.getByRole("link", { name }).first();
const sees = (within, text) => within.getByText(text).first().waitFor();
const why = (page) => page.getByRole("region", { name: "Why" });
const tickIs = (page, text) => page.waitForFunction((wanted) => document.querySelector(".tick input")?.value === wanted, text);
const fitsAcross = (page) => page.evaluate(() => [document.documentElement, ...document.querySelectorAll(".scroll, .drawer")].every((box) => box.scrollWidth <= box.clientWidth));

test("who shot a raider of the colony, and on which tick, takes at most five clicks by either way", async (context) => {
  const { page, address } = await open(context, ["example.Watch"], { deviceScaleFactor: process.env.SCREENSHOTS ? 1.5 : 1 });
  const killer = /meeting hit of Arrow #\d+ with Raider #\d+/;
  await sees(page, /The game is at tick 2[1-9],\d\d\d/);
  await picture(page, "colony-start");

  await link(page, "Rooms").click();
  await link(page, /^field/).click();
  await page.getByRole("button", { name: /^died/ }).click();
  await link(page, /Raider #\d+ died/).click();
  await sees(why(page), killer);
  const [, tick] = (await why(page).innerText()).match(/Deleted on tick ([\d,]+)/);
  await tickIs(page, tick);
  await picture(page, "inspector");
  const raider = new URLSearchParams(new URL(page.url()).hash.slice(1)).get("entity");

  await page.goto(address);
  await link(page, /^Raider/).click();
  await page.getByLabel("Gone too").click();
  await link(page, `Raider #${raider} `).click();
  await link(page, "Why was it deleted?").click();
  await sees(why(page), killer);
  await sees(why(page), `Deleted on tick ${tick} `);

  await page.goto(`${address}#has=Farmer`);
  await page.emulateMedia({ colorScheme: "dark" });
  await link(page, /^Farmer #/).click();
  await link(page, "value").click();
  await page.locator(".plot canvas").waitFor();
  await picture(page, "colony-plot-dark");
  await page.setViewportSize(HALF_SCREEN);
  await link(page, "Rooms").click();
  await link(page, /^house/).click();
  await sees(page, "arrived");
  await picture(page, "colony-half-screen");
  assert.ok(await fitsAcross(page));
});

test("a paused game", async (context) => {
  const { game, page, address } = await open(context, ["Arena", "paused"]);

  await context.test("can be searched, stepped through and asked why, by keyboard alone", async () => {
    await sees(page, "Bea");
    await page.keyboard.press("/");
    await page.keyboard.type("hp < 100");
    await sees(page, "Fighter.hp 78");
    await page.keyboard.press("ArrowDown");
    await page.keyboard.press("Enter");
    await link(page.locator(".tree"), "hp").focus();
    await page.keyboard.press("Enter");
    await sees(page, "Fighter.hp = 78");
    for (const tick of ["350", "300", "250"]) {
      await page.keyboard.press("[");
      await tickIs(page, tick);
    }
    await page.keyboard.press("w");
    await sees(why(page), "system Arena");
    assert.match((await why(page).innerText()).replace(/\s+/g, " "), /player 1's command Strike\[damage=30.* 104 → 74 .*system Arena 74 → 75/);
    await sees(page.locator(".node.changed"), "was 104");
    await picture(page, "arena-why");
    await page.keyboard.press("ArrowLeft");
    await sees(page, "Fighter.hp = 104");
    await sees(page, "The game is at tick 400");
  });

  await context.test("is named by an address that can be opened afresh, and its strings stay text", async () => {
    await page.goto("about:blank");
    await page.goto(`${address}#tick=250&entity=1&field=Fighter.name`);
    await sees(page.locator(".drawer"), '"<img src=x onerror=');
    await sees(page.locator(".command"), "<img src=x onerror=");
    assert.equal(await page.locator("img").count(), 1);
    assert.notEqual(await page.title(), "run");
    await page.locator(".tree").getByRole("link", { name: "Fighter #2" }).click();
    await sees(page.locator(".tree"), '"Bea"');
  });

  await context.test("says when a tick is no longer kept", async () => {
    await page.goto(`${address}#tick=3`);
    await sees(page, "Tick 3 is no longer kept");
  });

  await context.test("shows the audit and the bytes, in both themes", async () => {
    await page.goto(`${address}#view=audit`);
    await sees(page, "No problems found");
    await picture(page, "arena-audit");
    await link(page, "Memory").click();
    await sees(page.locator(".shares"), "Fighter");
    const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    const light = await background();
    await page.emulateMedia({ colorScheme: "dark" });
    assert.notEqual(await background(), light);
    await picture(page, "arena-memory");
  });

  await context.test("stays where it is while a branch is scrubbed, and goes there on request", async () => {
    await page.goto(`${address}#entity=1&field=Fighter.hp`);
    await page.getByLabel("Branch", { exact: true }).selectOption({ index: 1 });
    await sees(page, "Fighter.hp = 62");
    await page.getByRole("slider").fill("260");
    await sees(page, "Fighter.hp = 60");
    await sees(page, "The game is at tick 400");
    await page.getByRole("button", { name: "Take the game here" }).click();
    await sees(page, "The game is at tick 260");
  });

  await context.test("is missed when it has gone", async () => {
    game.kill();
    await sees(page, "The game has gone away");
  });
});

test("100,000 entities are paged, and a search through all of them shows its progress", async (context) => {
  const { page } = await open(context, ["Arena", "crowd"]);
  await link(page, "Spectator 100,000").click();
  await page.getByRole("button", { name: "Next", exact: true }).click();
  await sees(page, "seat 99");
  assert.equal(await page.locator(".found").count(), 50);
  await page.getByRole("searchbox").fill("seat = 99999");
  await page.locator("progress[value]").waitFor({ state: "attached" });
  await sees(page, "Spectator.seat 99999");
});

test("two replays open at their first difference", async (context) => {
  const folder = mkdtempSync(join(tmpdir(), "replays"));
  context.after(() => rmSync(folder, { recursive: true }));
  const { page } = await open(context, ["Arena", "replays", folder]);
  await sees(page, "The input first differs on tick 250");
  await page.getByRole("row", { name: "Fighter.hp 75 60" }).getByRole("link", { name: "60" }).click();
  await sees(why(page), "Strike[damage=45");
  await picture(page, "replays");
});

test("Kinematic serves its factory", async (context) => {
  const { page } = await open(context, ["dev.offstage.kinematic.cli.Main", "inspect"]);
  await link(page, /^Machine \d/).click();
  await link(page, /Machine.* #\d/).click();
  await link(page, "Rooms").click();
  await page.locator(".map a").first().click();
  await page.locator(".entry").first().waitFor();
  await picture(page, "kinematic");
});
