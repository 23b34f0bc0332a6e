import { expect, linkTo, test } from "./playground";

const pin = '[harness.r.model_pin]\nroute = "anthropic"\nmodel = "claude-opus-5-5"\n';
const plain = (name: string, more = "") => `[harness.${name}]\nharness = "codex"\n${more}`;
const withDropIns = '[server]\nharness_d = "harness.d"\n';

test("one save empties the last key and fills another, right above a header", async ({
  playground,
  page,
}) => {
  const head = '[harness.r]\nharness = "claude-code"\n';
  await playground.visitText(`${head}description = "d"\n${pin}`);
  await playground.tab("Form").click();
  await page.getByLabel("Description").fill("");
  await page.getByLabel("Prompt").fill("x");
  await playground.button("Save").click();
  await expect(playground.inspector).toContainText("Saved to the file.");
  expect(await playground.downloaded()).toBe(`${head}prompt = "x"\n${pin}`);

  // The focus is on a button, and the save is one step.
  await page.keyboard.press("ControlOrMeta+z");
  expect(await playground.downloaded()).toBe(`${head}description = "d"\n${pin}`);
  await expect(playground.inspector).not.toContainText("Saved");
});

test("with a duplicate name, the form and a call are about the harness at the cursor", async ({
  playground,
  page,
}) => {
  const first = `${withDropIns}[harness.r]\nharness = "claude-code"\ndescription = "first"\n${pin}`;
  const second = `[harness.r]\nharness = "claude-code"\ndescription = "second"\n${pin}`;
  await playground.visit(linkTo({ "harness.toml": first, "twin.toml": second }));
  await playground.tab("twin.toml").click();
  await playground.tab("Form").click();
  await expect(page.getByLabel("Description")).toHaveValue("second");
  await page.getByLabel("Description").fill("new");
  await playground.button("Save").click();
  await expect(playground.line("description")).toContainText("new");
  expect((await playground.downloadedFiles())["harness.toml"]).toBe(first);
  await playground.tab("Try a call").click();
  await expect(playground.inspector.getByRole("status")).toContainText("has errors");
});

test("unsaved text waits in its own harness's form", async ({ playground, page }) => {
  const description = page.getByLabel("Description");
  await playground.visitText(`# top\n${plain("a")}${plain("b")}`);
  await playground.tab("Form").click();
  await description.fill("for a");
  await playground.tab("JSON").click();
  await playground.tab("Form").click();
  await expect(description).toHaveValue("for a");

  await playground.line("harness.b").click();
  await expect(description).toHaveValue("");
  await playground.line("# top").click();
  await page.keyboard.type("\n# more");
  await playground.button("Show").click();
  await expect(description).toHaveValue("for a");

  await playground.editor.fill(plain("c"));
  await playground.button("Show").click();
  await expect(playground.dialog.getByLabel("description")).toHaveValue("for a");

  await playground.button("Close").click();
  await playground.editor.press("ControlOrMeta+z");
  await playground.line("harness.b").click();
  await playground.button("Show").click();
  await expect(playground.inspector.getByRole("heading")).toHaveText("a");
  await expect(description).toHaveValue("for a");
});

test("unsaved text is not dropped unasked, and stays out of the next config", async ({
  playground,
  page,
}) => {
  await playground.visitText(plain("reviewer"));
  await playground.tab("Form").click();
  await page.getByLabel("Description").fill("mine");
  await playground.menu.selectOption("example:openrouter");
  await playground.button("Cancel").click();
  await expect(page.getByLabel("Description")).toHaveValue("mine");
  await playground.menu.selectOption("example:openrouter");
  await playground.button("Discard changes").click();
  await expect(page.getByLabel("Description")).toHaveValue("Reviews yesterday's commits");
});

test("a save asks before it replaces what was typed in the file", async ({ playground, page }) => {
  await playground.visitText(plain("a"));
  await playground.tab("Form").click();
  await page.getByLabel("Description").fill("from the form");
  await playground.append('description = "from the editor"');
  await playground.settled();
  await playground.button("Save").click();
  await expect(playground.dialog).toContainText("a new description");
  await playground.button("Replace").click();
  await expect(playground.line("description")).toContainText("from the form");
});

test("a description of two lines keeps its line break", async ({ playground, page }) => {
  await playground.visitText(plain("a", 'description = "one\\ntwo"\n'));
  await playground.tab("Form").click();
  await page.getByLabel("Description").press("ControlOrMeta+End");
  await page.keyboard.type("!");
  await playground.button("Save").click();
  await expect(playground.line("description")).toHaveText('description = "one\\ntwo!"');
});

test("a double click saves once, and a save that breaks the config says so", async ({
  playground,
  page,
}) => {
  const result = playground.inspector.getByRole("status");
  await playground.visit();
  await playground.tab("Form").click();
  await page.getByLabel("Description").fill("new");
  await playground.button("Save").dblclick();
  await expect(result).toHaveText("Saved to the file.");
  await expect(playground.alert).toHaveCount(0);

  await page.getByLabel("Enabled").check();
  await playground.button("Save").click();
  await expect(result).toContainText(/causes an error: .*enabled/);
});

test("a tried call is kept, and a mismatch differs from missing evidence", async ({
  playground,
  page,
}) => {
  const outcome = playground.inspector.getByRole("status");
  await playground.visitText(`[harness.r]\nharness = "claude-code"\n${pin}`);
  await playground.tab("Try a call").click();
  await page.getByLabel("Served model").fill("other");
  await expect(outcome).toContainText(/stopped at once.*left failed/);
  await playground.tab("JSON").click();
  await playground.tab("Try a call").click();
  await expect(page.getByLabel("Served model")).toHaveValue("other");
  await page.getByLabel("Served model").fill("");
  await expect(outcome).toContainText("model_unattested");
  await expect(outcome).toContainText("when it exits");
  await expect(outcome).not.toContainText("left failed");
});

test("Download and Share ask about unsaved text", async ({ playground, page }) => {
  await playground.visit();
  await playground.tab("Form").click();
  await page.getByLabel("Description").fill("mine");
  for (const action of ["Download", "Share"]) {
    await playground.button(action).click();
    await expect(playground.dialog).toContainText(
      "The form of reviewer has text that is not saved",
    );
    await playground.button("Cancel").click();
  }
});

test("a prompt of several lines stays so", async ({ playground, page }) => {
  const text = plain("a", 'prompt = """\nSay "hi".\nThen stop\n"""\n');
  await playground.visitText(text);
  await playground.tab("Form").click();
  await page.getByLabel("Prompt").fill('Say "hi".\nThen stop!\n');
  await playground.button("Save").click();
  await expect(playground.inspector).toContainText("Saved");
  expect(await playground.downloaded()).toBe(text.replace("stop", "stop!"));
});

test("on a low screen, the result of a save comes into sight", async ({ playground, page }) => {
  await page.setViewportSize({ width: 1536, height: 657 });
  await playground.visit();
  await playground.tab("Form").click();
  await playground.inspector.getByLabel("Model").fill("other");
  await page.keyboard.press("Enter");
  await expect(playground.alert).toBeInViewport({ ratio: 0.95 });
});
