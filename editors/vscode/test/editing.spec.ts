// What the desktop and the web build both do.
import { clean, expect, opening, test } from "./fixtures";

test("the opening example: error, hover, quick fix and completion", async ({
  vscode,
  page,
}, info) => {
  await vscode.start({ "harness.toml": opening });
  await expect(vscode.status).toHaveText(/global · catalog \d{4}-\d\d-\d\d/);
  await expect(vscode.language).toHaveText("Harness TOML");
  await vscode.expectProblems(1);

  await vscode.goTo(10, 17);
  await vscode.showHover("evidences only the model");
  await page.screenshot({ path: info.outputPath("screenshot.png") });
  await vscode.quickFix('attest = "model"');
  await expect(vscode.text).toContainText('attest = "model"');
  await vscode.expectProblems(0);

  await vscode.goTo(6, 3);
  await vscode.showHover("litellm");
  await expect(vscode.hover.locator("table")).toContainText("openrouter");

  await vscode.waitUntilSetUp();
  await vscode.goTo(8, 27);
  await page.keyboard.type(', "togeth');
  await vscode.pressUntil(["Control+Space"], vscode.suggestions, "together");
  await vscode.waitForServer();
  await page.keyboard.press("Enter");
  await expect(vscode.text).toContainText('providers = ["deepinfra", "together"]');
});

test("highlights and comments a config, and leaves other tools' files alone", async ({
  vscode,
  page,
}) => {
  await vscode.start({
    "other/harness.toml": '[harness]\nthreads = 4\n\n[suite]\nname = "unit"\n',
    "pyproject.toml": '[project]\nname = "demo"\n',
    "harness.toml": opening,
  });
  await vscode.open("pyproject.toml");
  await vscode.open("harness.toml");
  // The server has seen the other two first, so this count covers all three.
  await vscode.expectProblems(1);
  await expect(vscode.language).toHaveText("Harness TOML");
  await vscode.goTo(3, 1);
  const colours = () =>
    vscode.text
      .locator(".view-line", { hasText: "crush cannot show" })
      .locator("span > span")
      .evaluateAll((spans) => new Set(spans.map((span) => getComputedStyle(span).color)).size);
  await expect.poll(colours).toBeGreaterThanOrEqual(4);
  await page.keyboard.press("Control+/");
  await expect(vscode.text).toContainText("# prompt =");

  for (const other of ["other/harness.toml", "pyproject.toml"]) {
    await vscode.open(other);
    await expect(vscode.status).toBeHidden();
    await expect(vscode.language).toHaveText("Plain Text");
  }
});

test("commands add a pin, choose the scope and restart the server", async ({ vscode, page }) => {
  await vscode.start({
    "harness.toml": [
      "# Agents",
      '[harness.coder]\nharness = "codex"',
      '[harness.fixer]\nharness = "omp"\nprompt = "fix"\n',
    ].join("\n\n"),
  });
  await expect(vscode.status).toContainText("global");
  await vscode.status.click();
  await vscode.pick("project");
  await expect(vscode.text).toContainText("# pin-lsp: scope=project");
  await expect(vscode.status).toContainText("project");

  await vscode.goTo(1, 1);
  await vscode.command("pin-lsp: Add a Model Pin");
  await expect(vscode.choices).toHaveText([/^coder/, /^fixer/]);
  await vscode.pick("fixer");
  await expect(vscode.action).toContainText("Add a model pin on openrouter");
  await page.keyboard.press("Enter");
  await expect(vscode.text).toContainText("[harness.fixer.model_pin]");
  await page.keyboard.press("Control+z");
  await expect(vscode.text).not.toContainText("model_pin");
  await expect(vscode.text).toContainText("scope=project");

  await vscode.restartServer();
});

test("checks an untitled file once its language is chosen", async ({ vscode, page }) => {
  await vscode.start({ "notes.txt": clean });
  await vscode.command("File: New Untitled Text File");
  await expect(page.locator('.editor-instance [data-uri^="untitled:"]')).toBeVisible();
  await vscode.language.click();
  await page.locator(".quick-input-box input").fill("Harness");
  await vscode.pick("Harness TOML");
  await expect(vscode.language).toHaveText("Harness TOML");
  await page.keyboard.insertText(opening);
  await vscode.expectProblems(1);
  await expect(vscode.status).toContainText("global");
});
