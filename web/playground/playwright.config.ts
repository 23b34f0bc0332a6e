import { execFileSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

const port = process.env.PLAYGROUND_PORT ?? "4179";
// The site must work from any sub-path, so the tests never see it at the root.
const subPath = "/tools/pin-lsp/";
const baseURL = `http://127.0.0.1:${port}${subPath}`;

// The full browser would also start a window's own controls for each test.
const chromium =
  process.env.CHROMIUM ??
  execFileSync("which", ["chromium-headless-shell"], { encoding: "utf8" }).trim();

export default defineConfig({
  workers: 2,
  forbidOnly: true,
  reporter: "list",
  expect: { timeout: 10_000 },
  projects: [
    {
      name: "test",
      testDir: "test",
      testIgnore: process.env.QUICK_TESTS ? /(random|typing|accessibility)\.spec/ : [],
      // On loopback, unpacking the wasm module for each test would only cost time.
      use: { extraHTTPHeaders: { "Accept-Encoding": "identity" } },
    },
    { name: "measure", testDir: "measure", timeout: 120_000, workers: 1 },
  ],
  use: {
    baseURL,
    actionTimeout: 20_000,
    viewport: { width: 1280, height: 800 },
    launchOptions: { executablePath: chromium, args: ["--disable-quic"] },
  },
  webServer: {
    command: `npm run build && npm run serve -- --port ${port} --strictPort --base ${subPath}`,
    url: baseURL,
  },
});
