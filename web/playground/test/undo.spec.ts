import { example, expect, linkTo, type Playground, test } from "./playground";

const undo = "ControlOrMeta+z";

async function renamePair(playground: Playground) {
  await playground.editor.getByText('"pair"').click();
  await playground.page.keyboard.press("F2");
  await playground.page.getByLabel("New name").fill("buddy");
  await playground.page.keyboard.press("Enter");
  await expect(playground.editor).toContainText('"buddy"');
}

test("one undo takes back a rename in every file, and one redo repeats it", async ({
  playground,
}) => {
  await playground.visit("#example=drop-ins");
  await renamePair(playground);
  await playground.editor.press(undo);
  await playground.tab("pair.toml").click();
  expect(await playground.downloaded()).toBe(example("drop-ins/harness.d/pair.toml"));
  await playground.button("Redo").click();
  await playground.tab("harness.toml").click();
  await expect(playground.editor).toContainText('"buddy"');
});

test("undo stays in its file, but shows a later edit that is in a rename's way", async ({
  playground,
}) => {
  await playground.visit("#example=drop-ins");
  const original = await playground.downloadedFiles();
  await renamePair(playground);
  for (const name of ["pair", "fixer"]) {
    await playground.tab(`${name}.toml`).click();
    await playground.append(`# in ${name}`);
  }
  await playground.tab("harness.toml").click();
  await playground.editor.press(undo);
  await expect(playground.tab("pair.toml")).toHaveAttribute("aria-selected", "true");
  await playground.editor.press(undo);
  const fixer = "harness.d/fixer.toml";
  expect(await playground.downloadedFiles()).toEqual({
    ...original,
    [fixer]: `${original[fixer]}# in fixer`,
  });
});

test("an edit ends the redo of its own file, and not of another", async ({ playground }) => {
  await playground.visit("#example=drop-ins");
  const original = await playground.downloadedFiles();
  await playground.tab("fixer.toml").click();
  await playground.append("# undone");
  await playground.editor.press(undo);
  await playground.tab("harness.toml").click();
  await renamePair(playground);
  await playground.editor.press(undo);
  await playground.append("# new");

  await playground.tab("pair.toml").click();
  await expect(playground.button("Redo")).toHaveCount(0);
  await playground.tab("fixer.toml").click();
  await playground.button("Redo").click();
  expect(await playground.downloadedFiles()).toEqual({
    ...original,
    "harness.toml": `${original["harness.toml"]}# new`,
    "harness.d/fixer.toml": `${original["harness.d/fixer.toml"]}# undone`,
  });
});

test("undo brings back a removed file, and each line's ending", async ({ playground, page }) => {
  const mixed = "# a\r\n# b\n# c\r\n";
  await playground.visit(linkTo({ "harness.toml": "", "mixed.toml": mixed }));
  await playground.tab("mixed.toml").click();
  await playground.editor.fill("# other");
  await playground.button("Remove").click();
  await playground.dialog.getByRole("button", { name: "Remove" }).click();
  await expect(playground.editor).toBeFocused();
  await page.keyboard.press(undo);
  await expect(playground.editor).toHaveText("# other");
  await page.keyboard.press(undo);
  expect(await playground.downloaded()).toBe(mixed);
});

test("a double click on a fix applies that fix alone", async ({ playground }) => {
  const harness = (name: string) => `[harness.${name}]\nharness = "codx"\n`;
  await playground.visitText(harness("a") + harness("b") + harness("c"));
  await playground.clickTwice(playground.problems.locator(".offers button").first());
  expect((await playground.downloaded()).match(/codx/g)).toHaveLength(2);
});

test("the second click of a double click leaves the cursor where the first one put it", async ({
  playground,
  page,
}) => {
  const head = '[harness.a]\nharness = "pi"\n';
  await playground.visitText(head);
  await playground.editor.press("ControlOrMeta+End");
  await page.keyboard.type("descr");
  await playground.settled();
  await playground.clickTwice(playground.proposal);
  await page.keyboard.insertText("mine");
  expect(await playground.downloaded()).toBe(`${head}description = "mine"`);

  await playground.clickTwice(playground.button("Add a drop-in"));
  await expect(playground.dialog.getByLabel("Name")).toBeFocused();
  await playground.button("Cancel").click();

  await playground.clickTwice(playground.button("Undo"));
  await expect(playground.line("descr")).toHaveText("descr");
});

test("one undo takes back a whole-pin completion", async ({ playground, page }) => {
  const text = '[harness.a]\nharness = "claude-code"\nprompt = "go"\nmodel = "claude-opus-5-5"\n';
  await playground.visitText(text);
  await playground.editor.press("ControlOrMeta+End");
  await page.keyboard.type("model_p");
  await page
    .getByRole("option", { name: /anthropic/ })
    .first()
    .click();
  await expect(playground.editor).toContainText("route");
  await page.keyboard.press(undo);
  expect(await playground.downloaded()).toBe(`${text}model_p`);
});
