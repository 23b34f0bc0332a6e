import { defineConfig } from "@playwright/test";
import { onPath } from "./test/code-server";
import type { Installation } from "./test/fixtures";

export default defineConfig<object, Installation>({
  testDir: "test",
  workers: 2,
  fullyParallel: true,
  reporter: "list",
  forbidOnly: true,
  timeout: 180_000,
  expect: { timeout: 30_000 },
  use: {
    viewport: { width: 1200, height: 640 },
    actionTimeout: 30_000,
    screenshot: "only-on-failure",
    // The server would compress the workbench again for each test.
    extraHTTPHeaders: { "Accept-Encoding": "identity" },
    launchOptions: {
      executablePath: onPath("chromium"),
      // The workbench can reach nothing but its own server.
      args: ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
    },
  },
  projects: [
    {
      name: "desktop",
      testMatch: /(editing|files|typing|keys|saving|templates|failures|desktop)\.spec/,
    },
    { name: "web", testMatch: /(editing|files|templates|web)\.spec/, use: { target: "web" } },
    {
      name: "beside",
      testMatch: /(typing|saving|beside|templates)\.spec/,
      use: { otherLanguages: true },
    },
  ],
});
