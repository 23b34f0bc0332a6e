import { join } from "node:path";
import { newModel } from "./catalog-api";
import { clean, expect, opening, test } from "./fixtures";

const withNewModel = clean.replace("z-ai/glm-5.3-flash", newModel);

test("a lone drop-in, in a directory of any name, follows its main file on disk", async ({
  vscode,
}) => {
  const main = '# pin-lsp: scope=global\n[server]\nharness_d = "agents"\n';
  const dropIn =
    '[harness.fixer]\nharness = "omp"\nprompt = "fix"\ntriggers = ["channel.builds"]\n';
  await vscode.start({ "agents/fixer.toml": dropIn, "harness.toml": main }, { withFolder: false });
  await expect(vscode.status).toContainText("drop-in");
  await expect(vscode.language).toHaveText("Harness TOML");
  await vscode.expectProblems(1);

  // Nothing shows when VS Code has begun to watch, so the write is repeated.
  await expect(async () => {
    vscode.write({ "harness.toml": `${main}\n[channel.builds]\nurl = "https://ci.example/mcp"\n` });
    await expect(vscode.page.locator(".squiggly-error")).toHaveCount(0, { timeout: 2000 });
  }).toPass();
  await vscode.expectProblems(0);
});

test("settings apply without a restart", async ({ vscode }) => {
  const settings = ".vscode/settings.json";
  await vscode.start({
    "harness.toml": withNewModel.replace("prompt =", "prompt_file ="),
    [settings]: "{}",
  });
  await vscode.expectProblems(1, { infos: 1 });
  await expect(async () => {
    vscode.write({
      [settings]: JSON.stringify({
        "pin-lsp.checkFiles": false,
        "pin-lsp.ignore": ["model-unknown"],
        "pin-lsp.scopes": { "fleet/*.toml": "project" },
      }),
    });
    await expect(vscode.status).toContainText("project", { timeout: 2000 });
  }).toPass();
  await vscode.expectProblems(0);
});

test("a workspace cannot choose the server", async ({ vscode }) => {
  await vscode.start({
    "harness.toml": opening,
    ".vscode/settings.json": JSON.stringify({
      "pin-lsp.serverPath": join(vscode.folder, "absent"),
    }),
  });
  await vscode.expectProblems(1);
});

test("a failed start says why, and a corrected setting recovers", async ({
  vscode,
  codeServer,
}) => {
  codeServer.setMachineSettings({ "pin-lsp.serverPath": "~/absent/pin-lsp" });
  await vscode.start({ "harness.toml": opening });
  await vscode.expectNotification(
    `pin-lsp could not start: ${codeServer.home}/absent/pin-lsp was not found. Correct pin-lsp.serverPath`,
  );
  await expect(vscode.status).toContainText("not running");

  await expect(async () => {
    codeServer.setMachineSettings({});
    await expect(vscode.status).toContainText("global", { timeout: 2000 });
  }).toPass();
  await vscode.expectProblems(1);
});

test("a catalog update says why it failed, or teaches the server new models", async ({
  vscode,
  catalogApi,
}) => {
  await vscode.start({ "harness.toml": withNewModel });
  await vscode.expectProblems(0, { infos: 1 });

  catalogApi.available = false;
  await vscode.command("pin-lsp: Update the Model Catalog");
  await vscode.expectNotification("the catalog was not updated");

  catalogApi.available = true;
  await vscode.command("pin-lsp: Update the Model Catalog");
  await vscode.expectNotification("Catalog of");
  await vscode.goTo(7, 18);
  await vscode.showHover("Newest");
  await vscode.expectProblems(0);
});
