import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test as base } from "@playwright/test";
import { version } from "../package.json";
import { CatalogApi } from "./catalog-api";
import { CodeServer, writeFiles } from "./code-server";
import { Workbench } from "./workbench";

export { expect } from "@playwright/test";

export const checkout = join(__dirname, "../../..");
export const opening = readFileSync(
  join(checkout, "testdata/examples/opening/harness.toml"),
  "utf8",
);
export const clean = opening.replace('"full"', '"model"');

export interface Installation {
  /** Which package from dist/ is installed. */
  target: string;
  /** Whether another extension owns the TOML language. */
  tomlExtension: boolean;
}

const tomlManifest = {
  name: "toml",
  publisher: "general",
  version: "1.0.0",
  engines: { vscode: "*" },
  contributes: { languages: [{ id: "toml", aliases: ["TOML"], extensions: [".toml"] }] },
};

export const test = base.extend<
  { vscode: Workbench },
  Installation & { catalogApi: CatalogApi; codeServer: CodeServer }
>({
  target: [`${process.platform}-${process.arch}`, { scope: "worker", option: true }],
  tomlExtension: [false, { scope: "worker", option: true }],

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
    async ({ target, tomlExtension, catalogApi }, use) => {
      const home = mkdtempSync(join(tmpdir(), "pin-lsp-vscode-"));
      const server = new CodeServer(home, { PIN_LSP_OPENROUTER_URL: catalogApi.url });
      try {
        if (tomlExtension) {
          writeFiles(home, {
            "extensions/general.toml-1.0.0/package.json": JSON.stringify(tomlManifest),
          });
        }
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

  vscode: async ({ page, codeServer }, use) => {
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
