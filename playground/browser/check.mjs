// Uses the playground as a person would, and judges it by its pixels. check-browser runs this.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { PNG } from "pngjs";

// As in src/ui.
const WINDOW = { width: 1216, height: 728 };
const STAGE = { left: 0, top: 56, right: 896, bottom: 728 };
const COLORS = { red: 0xff4d4d, amber: 0xffb020, blue: 0x4da3ff };

const PATIENCE_MS = 60_000;
const [screenshots] = process.argv.slice(2);

/** For each colour, how many pixels of the stage have it, their mean x, their top row, and their mean run in a row. */
function survey(screenshot) {
  const { data, width } = PNG.sync.read(screenshot);
  const colorAt = (x, y) => data.readUIntBE(4 * (y * width + x), 3);
  const measure = (color) => {
    let [count, runs, sumX, top] = [0, 0, 0, undefined];
    for (let y = STAGE.top; y < STAGE.bottom; y++) {
      for (let x = STAGE.left; x < STAGE.right; x++) {
        if (colorAt(x, y) !== color) continue;
        count++;
        sumX += x;
        top ??= y;
        if (colorAt(x + 1, y) !== color) runs++;
      }
    }
    return { count, x: sumX / count, top, width: count / runs };
  };
  return Object.fromEntries(Object.entries(COLORS).map(([name, color]) => [name, measure(color)]));
}

const isApart = ({ red, amber, blue }) => blue.count > 500 && red.count + amber.count === 0;
const isTouching = ({ red, amber }) => amber.count > 1000 && red.count === 0;
const isOverlapping = ({ red, amber }) => red.count > 1000 && amber.count === 0;

async function check(page, url) {
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));

  // The playground reads its input once a frame.
  const frame = () => page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key).then(frame);
  };
  const drag = async (from, to) => {
    await page.mouse.move(...from);
    await page.mouse.down().then(frame);
    await page.mouse.move(...to).then(frame);
    await page.mouse.up().then(frame);
  };
  const click = (at) => drag(at, at);
  const expect = async (claim, holds) => {
    const deadline = Date.now() + PATIENCE_MS;
    for (;;) {
      const screenshot = await page.screenshot();
      const seen = survey(screenshot);
      if (screenshots) await writeFile(join(screenshots, `${claim.replaceAll(/\W+/g, "-")}.png`), screenshot);
      assert.deepEqual(errors, []);
      if (holds(seen)) {
        console.log(`ok: ${claim}`);
        return seen;
      }
      assert.ok(Date.now() < deadline, `not so: ${claim}\n${JSON.stringify(seen)}`);
    }
  };
  const cell = (x, y) => [448 + 32 * x, 408 - 32 * y];

  await page.goto(url);
  await expect("it opens on two shapes that are apart", isApart);
  await drag(cell(-6, 0), cell(-2.8, 0.2));
  await expect("dragged near, the circle snaps to touch, in amber", isTouching);
  await drag(cell(-3, 0), cell(-1, 2));
  await expect("dragged on, the pair turns red", isOverlapping);
  await press("ArrowLeft", "ArrowLeft");
  await expect("the keys move it back to touch", isTouching);
  await drag(cell(-7, 2), cell(-6, 2));
  await expect("its handle shrinks it until they are apart", isApart);
  await press("KeyD", "Tab", "KeyQ");
  await expect("grown again, it overlaps the turned rect", isOverlapping);

  await press("Digit2");
  const start = await expect("the player stands at the left", ({ blue }) => blue.count > 500 && blue.x < 100);
  await page.keyboard.down("ArrowRight");
  const end = await expect("it runs over steps and slopes to the steep one", ({ blue }) => blue.x > 755);
  await page.keyboard.up("ArrowRight");
  assert.equal(end.blue.top, start.blue.top, "it climbed the steep slope");

  await click([520, 28]);
  const few = await expect("the swarm shows its pairs", ({ red, blue }) => red.count > 2000 && blue.count > 10_000);
  await click([1100, 112]);
  await expect("the slider makes smaller bodies, and more", ({ blue }) => blue.count > 10_000 && blue.width < few.blue.width / 2);
}

if (screenshots) await mkdir(screenshots, { recursive: true });
const serve = fileURLToPath(new URL("../serve", import.meta.url));
const server = spawn("bash", [serve, "0"], { stdio: ["ignore", "pipe", "inherit"] });
try {
  const { value: greeting } = await createInterface(server.stdout)[Symbol.asyncIterator]().next();
  const url = greeting?.match(/http:\/\/[\d.:]+/)?.[0] ?? assert.fail("the server did not start");
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM,
    // WebGL in software, so that no graphics card is needed.
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"],
  });
  try {
    const page = await browser.newPage({ viewport: WINDOW });
    page.setDefaultTimeout(PATIENCE_MS);
    await check(page, url);
  } finally {
    await browser.close();
  }
} finally {
  server.kill();
}
