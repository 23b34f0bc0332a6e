import { defineConfig } from "@playwright/test";
import { onPath } from "./test/code-server";
import type { Installation } from "./test/fixtures";

// Each test opens a window, which is most of its time. These are the files that a quick run keeps.
const isQuick = Boolean(process.env.QUICK_TESTS);
const files = isQuick
  ? {
      desktop: /(editing|files|saving)\.spec/,
      web: /(templates|web)\.spec/,
      beside: /beside\.spec/,
    }
  : {
      desktop: /(editing|files|typing|keys|saving|templates|failures|desktop)\.spec/,
      web: /(editing|files|templates|web)\.spec/,
      beside: /(typing|saving|beside|templates)\.spec/,
    };

export default defineConfig<object, Installation>({
  testDir: "test",
  workers: 2,
  fullyParallel: true,
  reporter: "list",
  forbidOnly: true,
  // A busy machine can drop a click. A test that needs its second try is reported as flaky.
  retries: process.env.CI ? 1 : 0,
  timeout: 180_000,
  expect: { timeout: 30_000 },
  use: {
    viewport: { width: 1200, height: 640 },
    actionTimeout: 30_000,
    screenshot: "only-on-failure",
    // The server would compress the workbench again for each test.
    extraHTTPHeaders: { "Accept-Encoding": "identity" },
    launchOptions: {
      executablePath: process.env.CHROMIUM ?? onPath("chromium-headless-shell"),
      // The workbench can reach nothing but its own server.
      args: ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
    },
  },
  projects: [
    { name: "desktop", testMatch: files.desktop },
    { name: "web", testMatch: files.web, use: { target: "web" } },
    { name: "beside", testMatch: files.beside, use: { otherLanguages: true } },
  ],
});
