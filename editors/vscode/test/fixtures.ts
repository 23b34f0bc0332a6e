import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type BrowserContext, test as base } from "@playwright/test";
import { version } from "../package.json";
import { CatalogApi } from "./catalog-api";
import { CodeServer, type Files, writeFiles } from "./code-server";
import { standInExtensions } from "./stand-ins";
import { Workbench } from "./workbench";

export { expect } from "@playwright/test";

export const checkout = join(__dirname, "../../..");
export const program = join(checkout, "bin/pin-lsp");
export const opening = readFileSync(
  join(checkout, "testdata/examples/opening/harness.toml"),
  "utf8",
);
export const clean = opening.replace('"full"', '"model"');

/** The files of one of the examples, by their paths within it. */
export function example(name: string): Files {
  const root = join(checkout, "testdata/examples", name);
  const paths = readdirSync(root, { recursive: true, encoding: "utf8" });
  const files = paths.filter((path) => statSync(join(root, path)).isFile());
  return Object.fromEntries(files.map((path) => [path, readFileSync(join(root, path), "utf8")]));
}

export interface Installation {
  /** Which package from dist/ is installed. */
  target: string;
  /** Whether other extensions own `.toml` and `.tmpl`. */
  otherLanguages: boolean;
}

export const test = base.extend<
  { vscode: Workbench },
  Installation & { catalogApi: CatalogApi; codeServer: CodeServer; profile: BrowserContext }
>({
  target: [`${process.platform}-${process.arch}`, { scope: "worker", option: true }],
  otherLanguages: [false, { scope: "worker", option: true }],

  catalogApi: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const api = new CatalogApi();
      await api.start();
      await use(api);
      api.stop();
    },
    { scope: "worker" },
  ],

  codeServer: [
    async ({ target, otherLanguages, catalogApi }, use) => {
      const home = mkdtempSync(join(tmpdir(), "pin-lsp-vscode-"));
      const server = new CodeServer(home, { PIN_LSP_OPENROUTER_URL: catalogApi.url });
      try {
        if (otherLanguages) writeFiles(join(home, "extensions"), standInExtensions);
        server.install(join(checkout, `dist/pin-lsp-${version}-${target}.vsix`));
        await server.start();
        await use(server);
      } finally {
        await server.stop();
        rmSync(home, { recursive: true, maxRetries: 5 });
      }
    },
    { scope: "worker", timeout: 180_000 },
  ],

  // With a profile on disk, the browser fetches and compiles the workbench only once.
  profile: [
    async ({ playwright, codeServer }, use, { project }) => {
      const { launchOptions, viewport, extraHTTPHeaders } = project.use;
      const options = { ...launchOptions, viewport, extraHTTPHeaders };
      const directory = join(codeServer.home, "browser");
      const profile = await playwright.chromium.launchPersistentContext(directory, options);
      await use(profile);
      await profile.close();
    },
    { scope: "worker" },
  ],

  page: async ({ profile, codeServer, actionTimeout }, use) => {
    const page = await profile.newPage();
    page.setDefaultTimeout(actionTimeout);
    const devTools = await profile.newCDPSession(page);
    const state = { origin: codeServer.url, storageTypes: "indexeddb,local_storage" };
    await devTools.send("Storage.clearDataForOrigin", state);
    await use(page);
    await page.close();
  },

  vscode: async ({ page, codeServer, catalogApi }, use) => {
    catalogApi.reset();
    codeServer.setMachineSettings({});
    rmSync(join(codeServer.home, ".cache/pin-lsp"), { recursive: true, force: true });
    await use(
      new Workbench(
        page,
        codeServer.url,
        join(mkdtempSync(join(codeServer.home, "test-")), "fleet"),
      ),
    );
  },
});
