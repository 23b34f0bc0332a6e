// Prints how quick the page is. It asserts no time, since that depends on the machine.
import { type Browser, type Page, test } from "@playwright/test";
import { example, linkTo, Playground } from "../test/playground";

const squiggle = ".cm-lintRange-error";

function report(what: string, times: number[]): void {
  const sorted = times.toSorted((a, b) => a - b);
  const at = (share: number) => sorted[Math.ceil(share * sorted.length) - 1]?.toFixed(0);
  console.log(
    `${what}: median ${at(0.5)} ms, 95th percentile ${at(0.95)} ms (${times.length} runs)`,
  );
}

/** Marks the end of the frame that draws each squiggle, and each key press. */
function markEvents(selector: string): void {
  let shown = false;
  new MutationObserver(() => {
    const wasShown = shown;
    shown = document.querySelector(selector) !== null;
    if (shown && !wasShown)
      requestAnimationFrame(() => setTimeout(() => performance.mark("squiggle")));
  }).observe(document, { childList: true, subtree: true });
  addEventListener(
    "keydown",
    (event) => performance.mark("key", { startTime: event.timeStamp }),
    true,
  );
}

async function watchedPage(browser: Browser): Promise<Page> {
  const page = await browser.newPage();
  await page.addInitScript(markEvents, squiggle);
  // A new browser profile is busy for a moment, which is no cost of the page's.
  await page.waitForTimeout(1000);
  return page;
}

/** The time from the last key press, or else from navigation, to the next squiggle. */
function timeToSquiggle(page: Page): Promise<number> {
  return page.evaluate(
    () =>
      new Promise<number>((resolve) => {
        new PerformanceObserver((_, observer) => {
          const last = (name: string) => performance.getEntriesByName(name).at(-1)?.startTime ?? 0;
          if (last("squiggle") <= last("key")) return;
          observer.disconnect();
          resolve(last("squiggle") - last("key"));
        }).observe({ type: "mark", buffered: true });
      }),
  );
}

test("navigation to first diagnostics", async ({ browser }) => {
  const times = [];
  for (let run = 0; run < 10; run++) {
    const page = await watchedPage(browser);
    await page.goto("#example=opening");
    times.push(await timeToSquiggle(page));
    await page.close();
  }
  report("Navigation to first diagnostics, with an empty cache", times);
});

test("keystroke to squiggle", async ({ browser }) => {
  const harness = example("openrouter/harness.toml").replace(/^#.*\n/gm, "");
  const text = Array.from({ length: 100 }, (_, n) =>
    harness.replaceAll("reviewer", `reviewer-${n}`),
  ).join("\n");
  const page = await watchedPage(browser);
  const playground = new Playground(page);
  await playground.visit(linkTo({ "harness.toml": text }));
  await playground.append('attest = "full"');
  await page.keyboard.press("ArrowLeft");

  const times = [];
  for (let run = 0; run < 40; run++) {
    await page.waitForTimeout(150);
    await page.keyboard.press("x");
    times.push(await timeToSquiggle(page));
    await page.keyboard.press("Backspace");
    await page.locator(squiggle).waitFor({ state: "detached" });
  }
  report("Keystroke to squiggle, at 100 harnesses", times);
});
