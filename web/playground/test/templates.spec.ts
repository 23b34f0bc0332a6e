import { example, expect, linkTo, test } from "./playground";

test("the example's templates are checked together, with their actions coloured", async ({
  playground,
}) => {
  await playground.visit("#example=chezmoi");
  await expect(playground.verdict).toHaveText("No problems");
  await expect(playground.line("harness_d").locator(".tok-macroName")).toHaveText(
    "{{ .chezmoi.homeDir }}",
  );

  await playground.tab("private_fixer.toml.tmpl").click();
  const prompt = playground.line("prompt_template");
  await expect(prompt.locator(".tok-macroName")).toHaveText('{{ "{{event.file}}" }}');
  await expect(prompt.locator(".tok-string").last()).toContainText("fix it.");
  const text = await playground.downloaded();
  await playground.editor.fill(text.replace("timeout", "timeuot"));
  await playground.problems.locator(".offers button").first().click();
  await expect(playground.verdict).toHaveText("No problems");
  expect(await playground.downloaded()).toBe(text);
});

test("a drop-in becomes a template by its name", async ({ playground, page }) => {
  const text = "[harness.a]\nharness = {{ .client | quote }}\n";
  await playground.visit(linkTo({ "harness.toml": '[server]\nharness_d = "d"\n', "a.toml": text }));
  await expect(playground.verdict).toContainText("error");
  await playground.tab("a.toml").click();
  await playground.button("Rename").click();
  await page.keyboard.type("a.toml.tmpl\n");
  await expect(playground.verdict).toHaveText("No problems");
  await expect(playground.editor.locator(".tok-macroName")).toHaveCount(1);
});

test("the form leaves a template's actions alone", async ({ playground, page }) => {
  const text = example(
    "chezmoi/dot_config/private_harness/exact_harness.d/private_fixer.toml.tmpl",
  );
  await playground.visit();
  await playground.open({ "harness.toml.tmpl": text });
  await playground.line("description").click();
  await playground.tab("Form").click();
  await expect(page.getByLabel("Description")).not.toBeEditable();
  await page.getByLabel("Working directory").fill("/srv");
  await playground.button("Save").click();
  await expect(playground.line("workdir")).toContainText("/srv");
  expect((await playground.downloaded()).replace(/workdir.*\n/, "")).toBe(text);
});

test("a template that is pasted over the main file renames it", async ({ playground, page }) => {
  const text = "[harness.a]\nharness = {{ .client | quote }}\n";
  await playground.visit();
  await playground.editor.press("ControlOrMeta+a");
  await playground.editor.evaluate((content, pasted) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", pasted);
    content.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, text);
  await expect(playground.fileTabs).toHaveText(["harness.toml.tmpl"]);
  await expect(playground.verdict).toHaveText("No problems");

  await playground.button("Rename").click();
  await page.keyboard.type("work.toml\n");
  await expect(playground.verdict).toContainText("error");
  await playground.button("Rename to work.toml.tmpl").click();
  await expect(playground.verdict).toHaveText("No problems");
  expect(await playground.downloadedFiles()).toEqual({ "work.toml.tmpl": text });
});
