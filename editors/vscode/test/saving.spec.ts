import { execFileSync } from "node:child_process";
import { expect, program, test } from "./fixtures";

const settings = JSON.stringify({
  "editor.formatOnSave": true,
  "editor.codeActionsOnSave": { "source.fixAll": "explicit" },
  "files.refactoring.autoSave": false,
});

test("a save formats and makes the certain fixes, also in a file that was never shown", async ({
  vscode,
  page,
}) => {
  const main =
    '# pin-lsp: scope=global\n[server]\nharness_d = "agents"\n\n[profile.day]\nharnesses = ["pair"]\n';
  await vscode.start({
    "agents/pair.toml": '[harness.pair]\n   harness="PI"\n\n\n\nenabled=true',
    "harness.toml": main.replaceAll(" = ", "="),
    ".vscode/settings.json": settings,
  });
  await expect(vscode.status).toContainText("drop-in");
  await vscode.expectProblems(1);
  await vscode.waitUntilSetUp();
  await page.keyboard.press("Control+s");
  const tidy = '[harness.pair]\nharness = "pi"\n\nenabled = true\n';
  await expect.poll(() => vscode.saved("agents/pair.toml")).toBe(tidy);

  await vscode.goTo(1, 12);
  await vscode.rename("duo");
  await expect(page.locator(".tab.dirty")).toHaveCount(2);
  await vscode.waitForServer();
  await vscode.command("File: Save All Files");
  await expect.poll(() => vscode.saved("harness.toml")).toBe(main.replace("pair", "duo"));
});

test("a save adds no byte-order mark, and a second one shows as an error", async ({
  vscode,
  page,
  otherLanguages,
}) => {
  test.skip(otherLanguages, "the language makes no difference");
  const mark = "\uFEFF";
  const config = '[harness.pair]\nharness = "pi"\n';
  await vscode.start({
    "harness.toml": mark + config.replace('"pi"', '"PI"'),
    "twice/harness.toml": config,
    ".vscode/settings.json": settings,
  });
  await vscode.expectProblems(2);
  await vscode.waitUntilSetUp();
  await page.keyboard.press("Control+s");
  await expect.poll(() => vscode.saved("harness.toml")).toContain('"pi"');
  await vscode.expectProblems(0);
  execFileSync(program, ["check", vscode.path("harness.toml")]);

  vscode.write({ "twice/harness.toml": `${mark}${mark}# Agents\n${config}` });
  await vscode.open("twice/harness.toml");
  await expect(vscode.language).toHaveText("Harness TOML");
  await vscode.goTo(1, 1);
  await vscode.showHover("U+FEFF");
  await vscode.expectProblems(1);
});
