import { renameSync } from "node:fs";
import { newModel } from "./catalog-api";
import { clean, example, expect, opening, program, test } from "./fixtures";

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

test("the server starts in a folder only once it holds a config", async ({ vscode }) => {
  await vscode.startInFolder({ "Cargo.toml": '[package]\nname = "demo"\n' });
  await vscode.showLog();
  await expect(vscode.log).toHaveText("");

  let attempt = 0;
  await expect(async () => {
    vscode.write({ "../outside/nested/harness.toml": clean });
    renameSync(vscode.path("../outside"), vscode.path(`copy-${++attempt}`));
    await expect(vscode.log).toContainText("Started", { timeout: 3000 });
  }).toPass({ timeout: 30_000 });
});

test("a workspace's settings apply without a restart, but cannot choose the server", async ({
  vscode,
}) => {
  const settings = ".vscode/settings.json";
  await vscode.start({
    "harness.toml": withNewModel.replace("prompt =", "prompt_file ="),
    [settings]: JSON.stringify({ "pin-lsp.serverPath": vscode.path("absent") }),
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

  await vscode.status.click();
  await vscode.pick("global");
  await vscode.expectNotification("fleet/*.toml");
  await expect(vscode.text).not.toContainText("scope=");
});

test("a catalog update runs once at a time, and can be cancelled", async ({
  vscode,
  catalogApi,
}) => {
  catalogApi.state = "silent";
  await vscode.start({ "harness.toml": opening });
  await vscode.expectProblems(1);
  await vscode.command("pin-lsp: Update the Model Catalog");
  await expect.poll(() => catalogApi.waiting.size).toBeGreaterThan(0);
  await vscode.command("pin-lsp: Update the Model Catalog");
  await vscode.expectNotification("already being updated");

  await vscode.answerNotification("Updating the model catalog", "Cancel");
  await expect.poll(() => catalogApi.waiting.size, { timeout: 10_000 }).toBe(0);
});

test("a catalog update says why it failed, or teaches the server new models", async ({
  vscode,
  catalogApi,
}) => {
  await vscode.start({ "harness.toml": withNewModel });
  await vscode.expectProblems(0, { infos: 1 });

  catalogApi.state = "failing";
  await vscode.command("pin-lsp: Update the Model Catalog");
  await vscode.expectNotification("the catalog was not updated");

  catalogApi.state = "available";
  await vscode.command("pin-lsp: Update the Model Catalog");
  await vscode.expectNotification("Catalog of");
  await vscode.goTo(7, 18);
  await vscode.showHover("Newest");
  await vscode.expectProblems(0);
});

test("a catalog update in the terminal reaches the files that are not open", async ({
  vscode,
  page,
}) => {
  await vscode.startInFolder({ "harness.toml": withNewModel });
  await vscode.expectProblems(0, { infos: 1 });
  await vscode.command("Terminal: Create New Terminal");
  // This mark shows once the shell reports its commands to VS Code.
  await expect(page.locator(".terminal-command-decoration")).toBeVisible();
  await page.keyboard.type(`'${program}' catalog update\n`);
  await vscode.expectProblems(0);
});

test("the status tells of what is not checked, and of a file with no scope", async ({ vscode }) => {
  await vscode.start({
    "harness.d/implementer.toml": clean,
    "policy/pin-lsp.toml": "[policy]\npined = true\n",
    "scripts/harness.toml": '[harness.backup]\nharness = "command"\nargv = ["/opt/backup.sh"]\n',
    "scripts/pin-lsp.toml": "[policy]\npinned = true\n",
    "demo/package.toml":
      '[package]\nname = "demo"\nversion = "1.0.0"\n[harness]\nharness = "pi"\nargz = []\n',
  });
  await expect(vscode.status).toContainText("drop-in · partly checked");
  await vscode.expectStatusTooltip("main file");

  await vscode.open("scripts/harness.toml");
  await expect(vscode.status).toContainText("global · partly checked");
  await vscode.expectStatusTooltip(/Not assessed.*backup\.sh/);

  for (const file of ["policy/pin-lsp.toml", "demo/package.toml"]) {
    await vscode.open(file);
    await expect(vscode.language).toHaveText("Harness TOML");
    await expect(vscode.status).toHaveText(/^\s*pin-lsp · /);
  }
  await vscode.expectProblems(2);
});

test("a hover's table has its marked row in sight, and room between columns", async ({
  vscode,
}) => {
  await vscode.start(example("command"));
  await expect(vscode.status).toContainText("global");
  await vscode.goTo(10, 3);
  await vscode.showHover("litellm");
  const marked = vscode.hover.locator("tr", { hasText: "→ command" });
  await expect(marked).toBeInViewport({ ratio: 1 });
  const client = await marked.locator("strong").nth(0).boundingBox();
  const route = await marked.locator("strong").nth(1).boundingBox();
  expect(client && route && route.x - (client.x + client.width)).toBeGreaterThan(12);
});

test("each edit that puts a pin in the place of a plain model says what that costs", async ({
  vscode,
  page,
}) => {
  const cost = "does not apply pins yet";
  await vscode.start({
    "harness.toml":
      '[harness.fixer]\nharness = "crush"\nprompt = "fix"\nmodel = "openrouter/z-ai/glm-5.3-flash"\n',
    "pin-lsp.toml": '[policy]\npinned = false\nroutes = ["openrouter"]\n',
  });
  await expect(vscode.status).toContainText("global");
  await page.keyboard.press("Control+End");
  await page.keyboard.type("model_p");
  await vscode.pressUntil(["Control+Space"], vscode.suggestions, "not applied yet");
  await vscode.command("File: Revert File");

  // The policy leaves one route, and the edit still waits for Enter.
  await vscode.goTo(1, 1);
  await vscode.command("pin-lsp: Add a Model Pin");
  await expect(vscode.action).toContainText(cost);
  await expect(vscode.text).not.toContainText("model_pin");
  await page.keyboard.press("Enter");
  await expect(vscode.text).toContainText("[harness.fixer.model_pin]");
  await vscode.goTo(5, 18);
  await vscode.showHover(cost);

  await vscode.goTo(4, 1);
  await page.keyboard.insertText('model = "openrouter/z-ai/glm-5.3-flash"');
  await vscode.expectProblems(1);
  await vscode.goTo(4, 2);
  await vscode.quickFix(cost);
  await vscode.expectProblems(0);
});

test("a command that is refused says why, and another tool's file can be turned off", async ({
  vscode,
}) => {
  await vscode.start({
    "harness.d/pair.toml": '[harness.pair]\nharness = "claude-code"\n',
    "harness.d/typo.toml": '[harness.typo]\nharness = "claud"\n',
    "harness.toml": '# pin-lsp: scope=global\n[server]\nharness_d = "harness.d"\n',
    "pin-lsp.toml": "[policy]\npinned = false\nroutes = []\n",
    "other/harness.toml": "[server]\nthreads = 4\n",
  });
  await expect(vscode.status).toContainText("drop-in");
  await vscode.status.click();
  await vscode.pick("project");
  await vscode.expectNotification("harness_d");
  await expect(vscode.text).not.toContainText("scope=");

  await vscode.goTo(1, 1);
  await vscode.command("pin-lsp: Add a Model Pin");
  await vscode.expectNotification("the policy allows no route");
  await vscode.open("harness.d/typo.toml");
  await expect(vscode.status).toContainText("drop-in");
  await vscode.command("pin-lsp: Add a Model Pin");
  await vscode.expectNotification("names no client");

  await vscode.open("other/harness.toml");
  await vscode.goTo(2, 2);
  await vscode.showHover("# pin-lsp: off");
  await vscode.pressUntil(["Control+."], vscode.action, "Remove");
  await vscode.page.keyboard.press("ArrowDown");
  await expect(vscode.action).toContainText("# pin-lsp: off");
  await vscode.page.keyboard.press("Enter");
  await expect(vscode.status).toBeHidden();
  await expect(vscode.page.locator(".squiggly-error")).toHaveCount(0);
});
