import { example, expect, linkTo, test } from "./playground";

test("it opens on a working example, and offers the others", async ({ playground }) => {
  await playground.visit();
  await expect(playground.verdict).toHaveText("No problems");
  expect(await playground.downloaded()).toBe(example("openrouter/harness.toml"));

  for (const name of ["anthropic", "litellm", "command", "drop-ins", "fleet", "opening"]) {
    await playground.menu.selectOption(`example:${name}`);
    expect(await playground.downloaded()).toBe(example(`${name}/harness.toml`));
    await expect(playground.verdict).toHaveText(name === "opening" ? "1 error" : "No problems");
  }
  await playground.reload();
  await expect(playground.menu).toHaveValue("example:opening");
});

test("a problem appears as it is typed, and its row leads to the place", async ({
  playground,
  page,
}) => {
  await playground.visit();
  await playground.append('attest = "fuul"');
  await expect(playground.editor.locator(".cm-lintRange-error")).toHaveText('"fuul"');

  await page.keyboard.press("ControlOrMeta+Home");
  await playground.problems.getByRole("button", { name: /^error: .*fuul/ }).click();
  await expect(playground.editor).toBeFocused();
  await page.keyboard.press("Shift+End");
  await page.keyboard.insertText('"full"');
  await expect(playground.verdict).toHaveText("No problems");
  await expect(playground.editor.locator(".cm-lintRange")).toHaveCount(0);
});

test("the list scrolls to the problem that is being typed", async ({ playground }) => {
  await playground.visitText(
    Array.from({ length: 20 }, (_, n) => `[harness.h${n}]\nharness = "codx"\n`).join(""),
  );
  await playground.append("lastt = 1");
  await expect(
    playground.problems.getByRole("button", { name: /^error: .*lastt/ }),
  ).toBeInViewport();
});

test("a growing list does not cover the line that is being typed", async ({ playground }) => {
  await playground.visitText(`[harness.a]\nharness = "codx"\n${"# a note\n".repeat(40)}`);
  await playground.append("enabeld = true\nworkdri = 1\ndescriptoin = 1 # last");
  await expect(playground.verdict).toHaveText("4 errors");
  await expect(playground.line("# last")).toBeInViewport({ ratio: 0.9 });
});

test("a fix takes one click, in the list or in the tooltip, and one undo", async ({
  playground,
  page,
}) => {
  await playground.visit("#example=opening");
  await playground.problems
    .locator(".offers")
    .getByRole("button", { name: /"model"/ })
    .click();
  await expect(playground.verdict).toHaveText("No problems");
  expect(await playground.downloaded()).toMatch(/attest += "model"/);

  await playground.editor.press("ControlOrMeta+z");
  await expect(playground.verdict).toHaveText("1 error");
  await page.locator(".cm-lintRange-error").hover();
  await playground.tooltip.getByRole("button", { name: /omp/ }).click();
  await expect(playground.verdict).toHaveText("No problems");
  await expect(playground.line("harness =")).toContainText("omp");
});

test("a hover holds a real table", async ({ playground }) => {
  await playground.visit();
  await playground.editor.getByText("route", { exact: true }).hover();
  await expect(playground.tooltip.getByRole("table").first()).toContainText("openrouter");
});

test("completion offers keys and values", async ({ playground, page }) => {
  await playground.visit();
  await playground.editor.press("ControlOrMeta+End");
  await page.keyboard.type("on_mis");
  await page.getByRole("option", { name: /^on_mismatch/ }).click();
  await page.getByRole("option", { name: /fail-run/ }).click();
  await expect(playground.line("on_mismatch")).toHaveText(/^on_mismatch += "fail-run"$/);
  await expect(playground.verdict).toHaveText("No problems");
});

test("a snippet's fields are filled in with Tab, from an empty config", async ({
  playground,
  page,
}) => {
  await playground.visit();
  await playground.menu.selectOption("blank");
  await playground.editor.pressSequentially("[har");
  await page.getByRole("option", { name: "harness.NAME" }).click();
  await page.keyboard.type("review");
  await expect(page.getByRole("listbox")).toHaveCount(0);
  await page.keyboard.press("Tab");
  await page.keyboard.type("code");
  await page.getByRole("option", { name: "codex" }).click();
  await page.keyboard.press("Tab");
  await page.keyboard.type("\n# next");
  expect(await playground.downloaded()).toBe('[harness.review]\nharness = "codex"\n# next');
});

test("drop-ins are checked together with the main file", async ({ playground, page }) => {
  await playground.visit("#example=drop-ins");
  await expect(playground.fileTabs).toHaveText(["harness.toml", "fixer.toml", "pair.toml"]);

  await playground.button("Add a drop-in").click();
  await page.getByRole("textbox", { name: "Name", exact: true }).fill("pair.toml");
  await playground.button("Add").click();
  await expect(playground.alert).toContainText("already a file");
  await page.getByRole("textbox", { name: "Name", exact: true }).fill("twin.toml");
  await playground.button("Add").click();
  await expect(playground.editor).toBeFocused();
  await page.keyboard.insertText('[harness.pair]\nharness = "codex"\n');
  await expect(playground.verdict).toHaveText("1 error");

  await playground.button("Rename").click();
  await page.getByRole("textbox", { name: "Name", exact: true }).fill("zwölf #2.toml");
  await page.keyboard.press("Enter");
  await playground.problems.getByRole("button", { name: /^pair.toml:1: / }).click();
  await expect(playground.editor).toContainText("claude-code");
  await playground.problems.getByRole("button", { name: "zwölf #2.toml:1" }).click();
  await expect(playground.editor).toContainText("codex");
  await expect(playground.editor).toBeFocused();

  await playground.button("Remove").click();
  await playground.dialog.getByRole("button", { name: "Remove" }).click();
  await expect(playground.verdict).toHaveText("No problems");
});

test("a file is a drop-in only in the folder that the main file names", async ({
  playground,
  page,
}) => {
  const harness = '[harness.a]\nharness = "codex"\n';
  await playground.visit(linkTo({ "harness.toml": harness, "twin.toml": harness }));
  await playground.append('[server]\nharness_d = "~/my agents/"');
  await playground.tab("twin.toml").click();
  await expect(page.getByText("apart from harness.toml")).toBeVisible();
  await expect(playground.verdict).toHaveText("No problems");

  await playground.button("Rename").click();
  await page.keyboard.type("../my agents/twin.toml\n");
  await expect(playground.problems).toContainText("twin.toml:1");
  expect(Object.keys(await playground.downloadedFiles())).toContain("my agents/twin.toml");
});

test("a tab keeps its place", async ({ playground }) => {
  await playground.visit(linkTo({ "harness.toml": "#\n".repeat(300), "other.toml": "" }));
  await playground.append("# the end");
  await expect(playground.line("# the end")).toBeInViewport();
  await playground.tab("other.toml").click();
  await playground.tab("harness.toml").click();
  await expect(playground.line("# the end")).toBeInViewport();
});

test("a name can be followed and renamed across files", async ({ playground, page }) => {
  await playground.visit("#example=drop-ins");
  await playground.editor.getByText('"pair"').click();
  await page.keyboard.press("F2");
  await page.getByLabel("New name").fill("buddy");
  await page.keyboard.press("Enter");
  await playground.editor.getByText('"buddy"').click();
  await page.keyboard.press("F12");
  await expect(playground.tab("pair.toml")).toHaveAttribute("aria-selected", "true");
  await expect(playground.editor).toContainText("[harness.buddy.model_pin]");
});

test("the scope switch changes the verdict and leaves the text alone", async ({
  playground,
  page,
}) => {
  const text = '[harness.a]\nharness = "codex"\n\n[telemetry]\n';
  await playground.visitText(text);
  await expect(playground.verdict).toHaveText("No problems");
  await page.getByLabel("Scope").selectOption("project");
  await expect(playground.verdict).toHaveText("1 error");
  await expect(page.getByText("Checked as project")).toBeVisible();
  expect(await playground.downloaded()).toBe(text);

  await playground.reload();
  await expect(playground.verdict).toHaveText("1 error");
  await page.getByLabel("Scope").selectOption("auto");
  await expect(playground.verdict).toHaveText("No problems");
});

test("a file that the server passes over is not called clean", async ({ playground }) => {
  await playground.visit(linkTo({ "Cargo.toml": '[package]\nname = "x"\n' }));
  await expect(playground.verdict).toHaveText("Not checked");
  await playground.button("Check as global").click();
  await expect(playground.verdict).toContainText("error");
});

test("Enter after a value that is typed in full starts a new line", async ({
  playground,
  page,
}) => {
  await playground.visit();
  await playground.editor.press("ControlOrMeta+End");
  await page.keyboard.type("allow_fallbacks = fals");
  await expect(page.getByRole("option", { name: /false/ })).toBeVisible();
  await page.keyboard.type("e");
  await expect(page.getByRole("listbox")).toHaveCount(0);
  await page.keyboard.type("\n# next");
  await expect(playground.line("# next")).toHaveText("# next");
});

test("lines that are inserted at once change nothing else in a scrolled editor", async ({
  playground,
}) => {
  const text = example("fleet/harness.toml");
  await playground.visitText(text);
  await playground.append("# one\n# two\n");
  expect(await playground.downloaded()).toBe(`${text}# one\n# two\n`);
});
