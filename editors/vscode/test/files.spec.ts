// A config of several files, which also change behind the editor's back.
import { renameSync, rmSync } from "node:fs";
import { example, expect, test } from "./fixtures";
import type { Workbench } from "./workbench";

const files = example("drop-ins");
const main = files["harness.toml"] ?? "";
const pair = files["harness.d/pair.toml"] ?? "";
const misspelt = pair.replace("workdir", "workdri");

/** Nothing shows when VS Code has begun to watch, so a write is repeated until it has an effect. */
async function writeUntilSeen(vscode: Workbench, path: string, text: string, errors: number) {
  await expect(async () => {
    vscode.write({ [path]: text });
    await vscode.expectProblems(errors, { timeout: 2000 });
  }).toPass();
}

test("a folder shows its problems with no file open, and follows a switch of branch", async ({
  vscode,
}) => {
  await vscode.startInFolder({ ...files, "harness.d/pair.toml": misspelt });
  await vscode.expectProblems(1);
  await writeUntilSeen(vscode, "harness.d/pair.toml", pair, 0);

  vscode.write({ "harness.d/copy.toml": pair });
  await vscode.expectProblems(1);
  await vscode.open("harness.d/pair.toml");
  await expect(vscode.status).toContainText("drop-in");

  // The other branch has the drop-ins elsewhere. The tab of the old file stays open.
  rmSync(vscode.path("harness.d/copy.toml"));
  renameSync(vscode.path("harness.d"), vscode.path("agents"));
  vscode.write({ "harness.toml": main.replace('"harness.d"', '"agents"') });
  await vscode.expectProblems(0);
  vscode.write({ "agents/pair.toml": misspelt });
  await vscode.expectProblems(1);

  await vscode.open("harness.toml");
  await vscode.command("View: Close All Editors");
  await expect(vscode.status).toBeHidden();
  await vscode.expectProblems(1);
  rmSync(vscode.path("agents"), { recursive: true });
  rmSync(vscode.path("harness.toml"));
  await vscode.expectProblems(0);
});

test("a file that Find All References opened does not outlive its deletion or move", async ({
  vscode,
  page,
}) => {
  await vscode.start({ "harness.toml": main, ...files, "harness.d/pair.toml": misspelt });
  await vscode.expectProblems(1);
  await writeUntilSeen(vscode, "harness.d/pair.toml", pair, 0);
  await vscode.goTo(10, 16);
  await vscode.command("References: Find All References");
  await page.getByRole("treeitem", { name: "pair.toml" }).locator(".monaco-tl-twistie").click();
  await expect(page.getByRole("treeitem", { name: "pair.model_pin" })).toBeVisible();

  rmSync(vscode.path("harness.d/pair.toml"));
  await vscode.expectProblems(1);
  await vscode.restartServer();
  await vscode.expectProblems(1);

  // The misspelt key shows that the moved file is read, and there is no duplicate beside it.
  vscode.write({ "harness.d/moved.toml": `${misspelt}\n[harness.other]\nharness = "none"\n` });
  await vscode.expectProblems(2);
  vscode.write({ "harness.d/moved.toml": pair });
  await vscode.expectProblems(0);
});

test("a rename reaches the files that are not open, and one Undo takes it all back", async ({
  vscode,
  page,
}) => {
  const saved = (path: string) => () => vscode.saved(path);
  await vscode.start({ "harness.d/pair.toml": pair, ...files });
  await expect(vscode.status).toContainText("drop-in");
  await vscode.goTo(1, 12);
  const commented = `# A line that moves the rest down.\n${main}`;
  await vscode.rename("duo", () => vscode.write({ "harness.toml": commented }));
  await expect.poll(saved("harness.toml")).toBe(commented.replace('"pair"', '"duo"'));
  await expect.poll(saved("harness.d/pair.toml")).toBe(pair.replaceAll(".pair", ".duo"));

  // VS Code saves a rename. An undo before it knows that the save is done would not count as a change.
  const explorer = page.getByRole("tab", { name: /^Explorer/ });
  await expect(explorer).not.toHaveAccessibleName(/unsaved/);
  await page.keyboard.press("Control+z");
  await expect(page.locator(".tab.dirty")).toHaveCount(2);
  await vscode.command("File: Save All Files");
  await expect.poll(saved("harness.toml")).toBe(commented);
  await expect.poll(saved("harness.d/pair.toml")).toBe(pair);
});

test("what the watcher misses shows when the window gets the focus", async ({ vscode }) => {
  const unwatched = JSON.stringify({ "files.watcherExclude": { "**/moved/**": true } });
  const inDirectory = Object.entries(files).map(([path, text]) => [`first/${path}`, text]);
  await vscode.startInFolder({
    ...Object.fromEntries(inDirectory),
    "first/harness.d/pair.toml": misspelt,
    ".vscode/settings.json": unwatched,
  });
  await vscode.expectProblems(1);
  renameSync(vscode.path("first"), vscode.path("moved"));
  for (const text of [pair, misspelt, pair]) {
    vscode.write({ "moved/harness.d/pair.toml": text });
    await vscode.leaveAndReturn();
    await vscode.expectProblems(text === misspelt ? 1 : 0);
  }

  // A checkout makes the directory anew.
  rmSync(vscode.path("moved/harness.d"), { recursive: true });
  vscode.write({ "moved/harness.d/renamed.toml": misspelt });
  await vscode.leaveAndReturn();
  await vscode.expectProblems(1);
});

test("a gateway's config is read, with the files that it includes", async ({ vscode, page }) => {
  const entries = (model: string) =>
    `model_list:\n  - model_name: triage-pinned\n    litellm_params: { model: openrouter/${model} }\n`;
  await vscode.start({
    "pin-lsp.toml": '[gateways]\n"https://gateway.example" = "gateway/config.ya"\n',
    ...example("litellm"),
    "gateway/config.yaml": "include: [models.yaml]\n",
    "gateway/models.yaml": entries("openai/gpt-5"),
  });
  await vscode.expectProblems(1);
  await vscode.goTo(2, 47);
  await page.keyboard.type("ml");
  await vscode.expectProblems(0, { warnings: 1 });
  await writeUntilSeen(vscode, "gateway/models.yaml", entries("deepseek/deepseek-v3.2"), 0);
});
