// Opens the replay and the report from file:// in Chromium and Firefox. `.ci/pages` runs this.
// With SCREENSHOTS set to a folder, it saves a picture of each page there.
"use strict";

const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { after, before, describe, test } = require("node:test");
const { pathToFileURL } = require("node:url");
const puppeteer = require("puppeteer-core");

const PHONE = { width: 375, height: 667 };
const SMALL_PHONE = { width: 360, height: 640 };
const DESKTOP = { width: 1100, height: 900 };
const folder = fs.mkdtempSync(path.join(os.tmpdir(), "pages-"));
const run = (program, words) => execFileSync(program, words.split(" "), { cwd: folder, stdio: "pipe" }).toString();

before(() => {
  run("gauntlet", "replay nim <b>x</script>=random smart --size 20 --number 0 --out nim.html");
  run("gauntlet", "replay nim first --size 1000 --number 0 --out pile.html");
  run("gauntlet", "replay elephants first --size 20..40 --find blunder --out row.html");
  run("gauntlet", "replay elephants last last --size 10000 --deal contested --find blunder --seed 6 --out long.html");
  run("gauntlet", "replay nim first random --size 100 --number 0 --out hundred.html");
  fs.writeFileSync(path.join(folder, "bot"), "while read line; do echo 0; done");
  execFileSync("gauntlet", ["replay", "nim", "cmd:sh bot", "--number", "0", "--out", "forfeit.html"], { cwd: folder });
  run("toads_and_frogs", "replay toads random --number 0 --out text.html");
  run("gauntlet", "compare elephants perfect first --games 400 --out comparison.csv");
  run("gauntlet", "report comparison.csv --out report.html");
});
after(() => fs.rmSync(folder, { recursive: true }));

const text = (page, selector) => page.$eval(selector, (found) => found.textContent);
const ply = (page) => page.$eval("#slider", (slider) => slider.valueAsNumber);
const data = async (page) => JSON.parse(await text(page, "#game"));
const isInView = (page, selector) =>
  page.$eval(selector, (found) => {
    const box = found.getBoundingClientRect();
    return box.width > 0 && box.left >= 0 && box.right <= innerWidth && box.top >= 0 && box.bottom <= innerHeight;
  });

for (const [kind, programs] of [["chrome", "chromium"], ["firefox", "firefox-esr firefox"]]) {
  describe(kind, () => {
    let browser;
    before(async () => {
      const executablePath = execFileSync("sh", ["-c", `which ${programs} | head -1`]).toString().trim();
      const args = kind === "chrome" ? ["--disable-background-networking", "--disable-component-update"] : [];
      // Chromium refuses to start its own sandbox as root.
      if (kind === "chrome" && process.getuid?.() === 0) args.push("--no-sandbox");
      browser = await puppeteer.launch({ browser: kind, executablePath, args, timeout: 120_000 });
    });
    after(() => browser?.close());

    /** Tests a page, and that it throws nothing and is no wider than its window. */
    function onPage(name, address, viewport, body) {
      test(name, async () => {
        const [page, errors] = [await browser.newPage(), []];
        page.on("pageerror", (error) => errors.push(error));
        await page.setViewport(viewport);
        await page.goto(`${pathToFileURL(folder)}/${address}`);
        await body(page);
        assert.deepEqual(errors, []);
        assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
        if (process.env.SCREENSHOTS) {
          await page.screenshot({ path: path.join(process.env.SCREENSHOTS, `${kind} ${name}.png`) });
        }
        await page.close();
      });
    }

    onPage("a blunder is put into words", "nim.html", DESKTOP, async (page) => {
      assert.ok((await isInView(page, "#winner")) && (await isInView(page, "#keys")));
      assert.equal(await text(page, "h1 span"), "<b>x</script>");
      await page.keyboard.press("ArrowRight");
      assert.equal(await text(page, "#blunder"), "Blunder: it left 11, not 15.");
      assert.match(await text(page, "#advice"), /^Better: taking 5 leaves 15, which is one less/);
      assert.deepEqual([await text(page, "#board"), await text(page, "#better-board")], ["11 left", "15 left"]);
    });

    onPage("the buttons stay under a finger", "row.html", PHONE, async (page) => {
      const box = await (await page.$("#next")).boundingBox();
      for (let tap = 1; tap <= 12; tap++) {
        await page.mouse.click(box.x + box.width / 2, box.y + box.height / 2);
        assert.equal(await ply(page), tap);
      }
    });

    onPage("a tap near a ring goes to its blunder", "row.html", DESKTOP, async (page) => {
      const { blunders, moves } = await data(page);
      const [last, box] = [blunders.at(-1).ply, await (await page.$("#graph")).boundingBox()];
      const ring = 8 + ((box.width - 16) * (last + 0.5)) / (moves.length + 1);
      await page.mouse.click(box.x + ring + 15, box.y + 20);
      assert.equal(await ply(page), last);
      await page.keyboard.press("End");
      await page.click("#previous-blunder");
      assert.equal(await ply(page), last);
    });

    onPage("both places of a blunder are in view", "long.html", PHONE, async (page) => {
      const { blunders } = await data(page);
      assert.match(await text(page, "#more-blunders"), new RegExp(`^${(blunders.length - 200).toLocaleString("en")} more`));
      await page.click("#blunders li:nth-child(150) button");
      assert.equal(await ply(page), blunders[149].ply);
      assert.ok((await isInView(page, "#board .blundered")) && (await isInView(page, "#better-board .better")));
      assert.equal(await text(page, "#board .blundered small"), (await text(page, "#move")).match(/to (\d+)/)[1]);
      assert.equal(await text(page, "#better-board .better small"), (await text(page, "#advice")).match(/to (\d+)/)[1]);
      // A step is quick because it draws only the cells in view.
      assert.ok((await page.$$("#board .track > div")).length < 50);
    });

    onPage("the address names a ply", "pile.html#7", PHONE, async (page) => {
      assert.equal(await ply(page), 7);
      assert.match(await text(page, "#board"), /Only 300 marbles are drawn/);
      for (const [hash, expected] of [["3", 3], ["1.5", 3], ["-2", 3], ["x", 3]]) {
        await page.evaluate((to) => new Promise((done) => {
          addEventListener("hashchange", () => done(), { once: true });
          location.hash = to;
        }), hash);
        assert.equal(await ply(page), expected);
      }
    });

    for (const file of ["hundred.html", "row.html"]) {
      onPage(`the deciding blunder of ${file} fits on a small phone`, file, SMALL_PHONE, async (page) => {
        const last = (await data(page)).blunders.at(-1).ply;
        assert.equal(await text(page, "#decider"), `The blunder at ply ${last}`);
        for (let step = 0; step < last; step++) await page.click("#next");
        for (const part of ["h1", "#advice", "#better-board"]) assert.ok(await isInView(page, part), part);
        assert.equal(await page.evaluate(() => location.hash), `#${last}`);
      });
    }

    onPage("a forfeit is in the heading", "forfeit.html", PHONE, async (page) => {
      assert.match(await text(page, "h1"), /: Left forfeits \(illegal move\)$/);
    });

    onPage("a resize keeps the scroll", "long.html", PHONE, async (page) => {
      await page.$eval("#board", (board) => (board.scrollLeft = 3400));
      await page.evaluate(() => dispatchEvent(new Event("resize")));
      assert.equal(await page.$eval("#board", (board) => board.scrollLeft), 3400);
    });

    onPage("a plugin's game is shown as text", "text.html", PHONE, async (page) => {
      await page.keyboard.press("ArrowRight");
      assert.equal(await text(page, "#board"), (await data(page)).positions[1]);
    });

    onPage("the report opens with its answer", "report.html", PHONE, async (page) => {
      assert.match(await text(page, "h1 + p"), /^perfect is better .* percentage points of win rate .* first won \d/);
      const height = await page.$eval("pre", (command) => command.clientHeight);
      assert.ok(height < 50, "the command has wrapped");
    });
  });
}
