// Opens flipopt's pages in Chromium. With SCREENSHOTS set to a folder, it leaves pictures there.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const FRIDGE = "--board=-+--/----/----/-+--";
const WALL = "--board=5 wwwww wwwww wwwww wwwww wwwww";
const folder = mkdtempSync(join(tmpdir(), "flipopt-page-"));
let browser;

before(async () => {
  const executablePath = execFileSync("sh", ["-c", "command -v chromium"], {
    encoding: "utf8",
  }).trim();
  browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
});

after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/** Any console error, and any request but for the page itself, fails the test. */
async function withPage(name, command, use) {
  const url = pathToFileURL(join(folder, `${name}.html`)).href;
  execFileSync("flipopt", [...command, "-o", `${name}.html`], { cwd: folder });
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  const problems = [];
  page.on("console", (message) => problems.push(message.text()));
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("request", (request) => request.url() === url || problems.push(request.url()));
  await page.goto(url);
  assert.deepEqual(problems, []);
  await use(page);
  for (const [width, colorScheme] of [
    [1280, "light"],
    [375, "dark"],
  ]) {
    await page.setViewportSize({ width, height: 800 });
    await page.emulateMedia({ colorScheme });
    await page.waitForFunction(() => document.documentElement.scrollWidth <= innerWidth);
    if (process.env.SCREENSHOTS) {
      await page.screenshot({
        path: join(process.env.SCREENSHOTS, `${name}-${width}.png`),
        fullPage: true,
      });
    }
  }
  assert.deepEqual(problems, []);
  await page.close();
}

/** Clicks the hinted button until the board is dark, and returns how many that took. */
async function followHints(page) {
  let presses = 0;
  for (; await page.isEnabled("#hint"); presses++) {
    await page.click("#hint");
    await page.click("#play-board .cell:text('★')");
  }
  assert.equal(await page.locator("#play-board .on").count(), 0);
  assert.match(await page.textContent("#play-status"), /^Solved/);
  return presses;
}

async function moveSliders(page) {
  for (const name of ["elimination", "tree"]) {
    const start = await page.textContent(`#${name}-status`);
    for (const key of ["End", "Home", "ArrowRight", "PageUp"]) {
      await page.press(`#${name}-slider`, key);
      assert.equal((await page.textContent(`#${name}-status`)) === start, key === "Home");
    }
  }
}

for (const [name, command, optimum] of [
  ["fridge", ["explain", FRIDGE], 6],
  ["wall", ["compare", WALL], 15],
]) {
  test(`the ${name} is played to the end, and its sliders move`, () =>
    withPage(name, command, async (page) => {
      assert.equal(await followHints(page), optimum);
      await page.click("#restart");
      for (let i = 0; i < optimum; i++) await page.click("#step");
      assert.equal(await page.textContent("#play-status"), `Solved, with ${optimum} moves made.`);
      await page.click("#restart");
      await page.click("#hint");
      await moveSliders(page);
      assert.match(await page.textContent("#ladder-end"), new RegExp(`${optimum} is the optimum`));
      assert.equal(await page.locator("#bounds-charts svg").count(), 2);
      const lines = await page.locator("#growth-chart .trace").count();
      await page.click("#growth-legend button:has-text('gray')");
      assert.equal(await page.locator("#growth-chart .trace").count(), lines + 1);
    }));
}

test("the keyboard plays, and a redrawn board gets optimal hints", () =>
  withPage("redrawn", ["explain", "--board=0000/0000/0000/0000"], async (page) => {
    await page.focus("#theme");
    for (const key of ["Tab", "ArrowDown", "ArrowRight", "Enter"]) await page.keyboard.press(key);
    assert.equal(await page.locator("#play-board .on").count(), 5);
    assert.equal(await followHints(page), 1);
    await page.click("#redraw");
    const cells = await page.locator("#play-board .cell").all();
    await cells[0].click();
    assert.match(await page.textContent("#play-status"), /no solution/);
    for (const cell of cells.slice(1)) await cell.click();
    await page.click("#redraw");
    assert.equal(await followHints(page), 4); // OEIS A075464
  }));

test("an unsolvable board shows its witness", () =>
  withPage("unsolvable", ["explain", "--board=1000/0000/0000/0000"], async (page) => {
    assert.ok((await page.locator("#patterns .cell:text('✕')").count()) > 0);
    await page.press("#elimination-slider", "End");
    assert.match(await page.textContent("#elimination-status"), /0 = 1/);
  }));

test("names stay text, and a puzzle without a board is playable", () => {
  writeFileSync(join(folder, "<b>&amp;.txt"), "</script><b>: <!-- x\n=1+1: x\nstart: <!--\n");
  return withPage("names", ["explain", "<b>&amp;.txt"], async (page) => {
    assert.match(await page.textContent("#subject"), /^<b>&amp;\.txt/);
    assert.match(await page.textContent("#play-board"), /<\/script><b>/);
    assert.equal(await page.locator("b").count(), 0);
    assert.equal(await followHints(page), 2);
  });
});

test("a sweep has a table for each size", () =>
  withPage("sweep", ["compare", "--sizes=3..6", "--time-limit=0.1"], async (page) => {
    await page.selectOption("#table-select", { index: 3 });
    assert.match(await page.textContent("#table"), /36 × 36/);
  }));
