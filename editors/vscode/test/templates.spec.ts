import { example, expect, test } from "./fixtures";

const files = example("chezmoi");
const directory = "dot_config/private_harness";
const dropIn = `${directory}/exact_harness.d/private_fixer.toml.tmpl`;

test("a chezmoi repository is clean and coloured, and shows a misspelt key", async ({
  vscode,
  page,
  otherLanguages,
}, info) => {
  const misspelt = files[dropIn]?.replace("timeout", "timeuot") ?? "";
  await vscode.startInFolder({ ...files, [dropIn]: misspelt });
  await vscode.expectProblems(1);

  await vscode.open(dropIn);
  await expect(vscode.status).toContainText("drop-in");
  await expect(vscode.language).toHaveText("Harness TOML Template");
  const pieces = ["if", ".chezmoi", "Fixes", "description"];
  const colours = () => Promise.all(pieces.map((piece) => vscode.colourOf(piece)));
  await expect.poll(async () => new Set(await colours()).size).toBeGreaterThanOrEqual(3);
  expect(await vscode.colourOf(".chezmoi")).not.toBe(await vscode.colourOf("Fixes"));
  await page.screenshot({ path: info.outputPath("screenshot.png") });

  await vscode.goTo(7, 3);
  await vscode.quickFix("timeout");
  await vscode.expectProblems(0);

  await vscode.open("dot_config/starship.toml.tmpl");
  await expect(vscode.status).toBeHidden();
  await expect(vscode.language).toHaveText(otherLanguages ? "Go Template" : "Plain Text");
});
