// Playwright drives only its own builds of Firefox and WebKit, so here it just runs the tests, and
// WebDriver drives the builds that people install.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { test as base, expect } from "@playwright/test";
import { Builder, type WebDriver } from "selenium-webdriver";
import { preview } from "vite";

export { expect };

const engines = {
  firefox: {
    driver: ["geckodriver"],
    capabilities: { browserName: "firefox", "moz:firefoxOptions": { args: ["-headless"] } },
  },
  webkit: {
    // WebKitGTK has no headless mode.
    driver: ["xvfb-run", "--auto-servernum", "WebKitWebDriver"],
    capabilities: { browserName: "MiniBrowser" },
  },
};

/** WebKit's driver does not say which port it got, so it cannot be left to pick one. */
async function findFreePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

export interface Options {
  engine: keyof typeof engines;
}

export const test = base.extend<Options & { site: string; driverUrl: string; driver: WebDriver }>({
  engine: ["firefox", { option: true }],

  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  site: async ({}, use) => {
    const root = fileURLToPath(new URL("..", import.meta.url));
    const server = await preview({ root, preview: { port: 0 } });
    await use(server.resolvedUrls?.local[0] ?? "");
    await server.close();
  },

  driverUrl: async ({ engine }, use) => {
    const home = mkdtempSync(join(tmpdir(), "pin-lsp-browser-"));
    const port = await findFreePort();
    const [program = "", ...args] = engines[engine].driver;
    // With a process group of its own, the browser and its display end with it.
    const child = spawn(program, [...args, `--port=${port}`], {
      env: { PATH: process.env.PATH, HOME: home, TMPDIR: home },
      detached: true,
      stdio: "ignore",
    });
    await once(child, "spawn");
    const exited = once(child, "exit");
    const url = `http://127.0.0.1:${port}`;
    try {
      await expect(() => fetch(`${url}/status`)).toPass({ timeout: 30_000 });
      await use(url);
    } finally {
      if (child.pid && child.exitCode === null) process.kill(-child.pid);
      await exited;
      rmSync(home, { recursive: true, maxRetries: 5 });
    }
  },

  driver: async ({ engine, driverUrl }, use, info) => {
    const { capabilities } = engines[engine];
    const driver = await new Builder()
      .usingServer(driverUrl)
      .withCapabilities(capabilities)
      .build();
    await driver.manage().setTimeouts({ implicit: 30_000 });
    await driver.manage().window().setRect({ width: 1280, height: 800 });
    await use(driver);
    const screenshot = Buffer.from(await driver.takeScreenshot(), "base64");
    writeFileSync(info.outputPath("last.png"), screenshot);
    await driver.quit();
  },
});
