// Drives Chromium for ConsoleTest. Each line in is [command, ...arguments]; each line out is its result.
import { execFileSync } from "node:child_process";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

const browser = await chromium.launch({
  executablePath:
    process.env.WRASSE_CHROMIUM ??
    execFileSync("sh", ["-c", "command -v chromium || command -v google-chrome"]).toString().trim(),
  args: [
    "--disable-gpu",
    "--disable-quic",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
  ],
});
const context = await browser.newContext({ viewport: { width: 1366, height: 768 } });
context.setDefaultTimeout(90_000);
const troubles = [];
context.on("weberror", (fault) => troubles.push(String(fault.error())));
context.on("dialog", (dialog) => {
  troubles.push(dialog.message());
  dialog.dismiss();
});
const page = await context.newPage();

const commands = {
  open: async (address) => void (await page.goto(address)),
  click: (selector) => page.click(selector),
  fill: (selector, text) => page.fill(selector, text),
  see: (selector, text) => page.locator(selector).filter({ hasText: text }).first().waitFor(),
  evaluate: (script) => page.evaluate(script),
  troubles: () => troubles,

  /** Returns the time of the press. */
  async press(selector, across, down) {
    const box = await page.locator(selector).boundingBox();
    await page.mouse.move(box.x + across * box.width, box.y + down * box.height);
    const pressedMs = Date.now();
    await page.mouse.down();
    await page.mouse.up();
    return pressedMs;
  },

  async screenshots(stem) {
    for (const [name, width, height] of [
      ["tablet", 820, 1180],
      ["laptop", 1366, 768],
    ]) {
      await page.setViewportSize({ width, height });
      await page.screenshot({ path: `${stem}-${name}.png` });
    }
  },

  /** Returns the text of the report that a button opens, and prints it. */
  async report(selector, pdf) {
    const [opened] = await Promise.all([page.waitForEvent("popup"), page.click(selector)]);
    await opened.locator("footer").waitFor();
    await opened.waitForFunction(() =>
      [...document.images].every((image) => image.naturalWidth > 0),
    );
    await opened.pdf({ path: pdf, preferCSSPageSize: true });
    const text = await opened.innerText("body");
    await opened.close();
    return text;
  },
};

for await (const line of createInterface({ input: process.stdin })) {
  const [name, ...values] = JSON.parse(line);
  try {
    console.log(JSON.stringify({ value: (await commands[name](...values)) ?? null }));
  } catch (fault) {
    console.log(JSON.stringify({ error: `${fault.message}\n${await page.innerText("body")}` }));
  }
}
await browser.close();
