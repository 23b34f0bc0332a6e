import { expect, linkTo, test } from "./playground";

const unlisted = `[harness.a]
harness = "omp"

[harness.a.model_pin]
route = "openrouter"
model = "z-ai/glm-5.3-flash"
`;

test("Enter takes no proposal that was neither asked for nor begun", async ({
  playground,
  page,
}) => {
  await playground.visitText(unlisted);
  await playground.editor.press("ControlOrMeta+End");
  await page.keyboard.type("providers = [");
  await expect(page.getByRole("option", { name: /deepinfra/ }).first()).toBeVisible();
  await page.keyboard.press("Enter");
  await expect(playground.line("providers")).toHaveText("providers = [");
  await page.keyboard.type("\n]");
  await page.keyboard.press("ArrowUp");

  await page.keyboard.press("Control+Space");
  await expect(playground.proposal).toBeVisible();
  await page.keyboard.press("Enter");
  expect(await playground.downloaded()).toMatch(/providers = \[\s+"[\w/-]+"\s+\]/);
});

test("Tab in a snippet's name goes to the next field", async ({ playground, page }) => {
  const reviewer = '[harness.reviewer]\nharness = "omp"\n\n';
  await playground.visitText(reviewer);
  await playground.editor.press("ControlOrMeta+End");
  await page.keyboard.type("[har");
  await page.getByRole("option", { name: "harness.NAME" }).click();
  await page.keyboard.type("rev");
  await playground.settled();
  await page.keyboard.press("Tab");
  await page.keyboard.insertText("pi");
  expect(await playground.downloaded()).toBe(`${reviewer}[harness.rev]\nharness = "pi"`);
});

test("a snippet's closing quote and bracket are typed over", async ({ playground, page }) => {
  await playground.visitText(unlisted);
  await playground.editor.press("ControlOrMeta+End");
  for (const [typed, proposal] of [
    ["prov", /^providers/],
    ["deepi", /^deepinfra/],
    ['", "tog', /^together/],
  ] as const) {
    await page.keyboard.type(typed);
    await playground.settled();
    await expect(playground.proposal).toHaveText(proposal);
    await page.keyboard.press("Enter");
  }
  await page.keyboard.type('"] # "a\\"b"');
  await expect(playground.line("providers")).toHaveText(
    /^providers += \["deepinfra", "together"\] # "a\\"b"$/,
  );
  await expect(playground.verdict).toHaveText("No problems");
});

test("the quotes that close a string of several lines are typed over", async ({
  playground,
  page,
}) => {
  const typed = `description = """a\nb"""\nprompt = '''\nc\n'''\n`;
  await playground.visitText('[harness.a]\nharness = "pi"\n');
  await playground.editor.press("ControlOrMeta+End");
  await page.keyboard.type(typed);
  expect(await playground.downloaded()).toBe(`[harness.a]\nharness = "pi"\n${typed}`);
});

test("F2 offers the whole name, and only a name", async ({ playground, page }) => {
  const text = '[harness.code-review]\nharness = "codex"\n\n[harness.other]\nharness = "pi"\n';
  await playground.visitText(text);
  await playground.line('"codex"').click({ position: { x: 30, y: 8 } });
  await page.keyboard.press("F2");
  await expect(page.getByText("Only the name of a harness")).toBeVisible();
  await expect(page.getByLabel("New name")).toHaveCount(0);

  await playground.line("code-review").click({ position: { x: 150, y: 8 } });
  await page.keyboard.press("F2");
  await expect(page.getByLabel("New name")).toHaveValue("code-review");
  const other = await playground.line("harness.other").boundingBox();
  await page.mouse.click((other?.x ?? 0) + 100, (other?.y ?? 0) + 8);
  await page.getByLabel("New name").fill("audit");
  await page.keyboard.press("Enter");
  await expect(playground.dialog).toHaveCount(0);
  expect(await playground.downloaded()).toBe(text.replace("code-review", "audit"));
});

test("a refused rename says why in its dialog, and leaves nothing behind", async ({
  playground,
  page,
}) => {
  await playground.visit("#example=drop-ins");
  await playground.editor.getByText('"pair"').click();
  await page.keyboard.press("F2");
  await page.getByLabel("New name").fill("fixer");
  await page.keyboard.press("Enter");
  await expect(playground.dialog.getByRole("alert")).toContainText("fixer");
  await page.keyboard.press("Escape");
  await expect(playground.editor).toBeFocused();
  await expect(page.locator(".cm-panel, dialog")).toHaveCount(0);
});

test("a tooltip has the error first, and Escape leaves it and the fixes", async ({
  playground,
  page,
}) => {
  await playground.visit("#example=opening");
  await page.locator(".cm-lintRange-error").hover();
  await expect(playground.tooltip.getByRole("table").first()).toBeAttached();
  await expect(playground.tooltip.locator("> *").first()).toContainText("cannot be met");
  await playground.tooltip.locator(".documentation").focus();
  await page.keyboard.press("Escape");
  await expect(playground.tooltip).toHaveCount(0);
  await expect(playground.editor).toBeFocused();

  await page.keyboard.press("F8");
  await expect(playground.tooltip).toBeVisible();
  await page.keyboard.press("ControlOrMeta+.");
  await expect(playground.problems.locator(".offers button").first()).toBeFocused();
  await page.keyboard.press("Escape");
  await expect(playground.editor).toBeFocused();
});

test("F8 goes through the problems of all files", async ({ playground, page }) => {
  const broken = (name: string) => `[harness.${name}]\nharness = "codx"\n`;
  const main = `[server]\nharness_d = "harness.d"\n${broken("a")}`;
  await playground.visit(linkTo({ "harness.toml": main, "b.toml": broken("b") }));
  await playground.editor.press("ControlOrMeta+End");
  for (const [key, file] of [
    ["F8", "b.toml"],
    ["F8", "harness.toml"],
    ["Shift+F8", "b.toml"],
  ] as const) {
    await page.keyboard.press(key);
    await expect(playground.tab(file)).toHaveAttribute("aria-selected", "true");
  }
});

test("the list of problems grows with them, and can be resized", async ({ playground, page }) => {
  const height = async () => (await playground.problems.boundingBox())?.height ?? 0;
  await playground.visitText(
    Array.from({ length: 9 }, (_, n) => `[harness.h${n}]\nharness = "codx"\n`).join(""),
  );
  await expect(playground.problems.getByRole("listitem").nth(2)).toBeInViewport({ ratio: 1 });
  const grown = await height();
  await page.getByRole("separator").hover();
  await page.mouse.down();
  await page.mouse.move(400, 250);
  await page.mouse.up();
  await expect.poll(height).toBeGreaterThan(grown + 100);
  const dragged = await height();
  await page.getByRole("separator").press("ArrowDown");
  await expect.poll(height).toBeLessThan(dragged);

  await page.setViewportSize({ width: 1366, height: 657 });
  for (let presses = 0; presses < 8; presses++) await page.keyboard.press("ArrowUp");
  expect((await page.locator(".cm-editor").boundingBox())?.height).toBeGreaterThan(80);
});

test("Ctrl+. says so if the line has no fix", async ({ playground, page }) => {
  await playground.visit();
  await playground.editor.press("ControlOrMeta+.");
  await expect(page.getByText("There is no fix for this line")).toBeVisible();
});

test("a string ends with its line, and a literal one has no escapes", async ({ playground }) => {
  await playground.visitText(
    `[harness.a]\nprompt = "open\nworkdir = 'C:\\x\\'\nargs = ["a",\n[harness.b]\nharness = "pi"\n`,
  );
  await expect(playground.line("workdir").locator(".tok-string")).toHaveText("'C:\\x\\'");
  await expect(playground.line("harness.b").locator(".tok-atom")).toHaveText("[harness.b]");
  await expect(playground.line('"pi"').locator(".tok-string")).toHaveText('"pi"');
});
