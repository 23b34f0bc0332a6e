// What Enter, Tab and Undo do, in the extension's own language and in another extension's.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { expect, program, test } from "./fixtures";
import type { Workbench } from "./workbench";

const harness = '[harness.pair]\nharness = "pi"\n';
const pin = `${harness}\n[harness.pair.model_pin]\nmodel = "z-ai/glm-5.3-flash"\n`;

async function startAtEnd(vscode: Workbench, text: string): Promise<void> {
  await vscode.start({ "harness.toml": text });
  await expect(vscode.status).toContainText("global");
  await vscode.waitUntilSetUp();
  await vscode.page.keyboard.press("Control+End");
}

async function expectLastLines(vscode: Workbench, ...lines: string[]): Promise<void> {
  const last = async () => (await vscode.lines()).slice(-lines.length).map((line) => line.trim());
  await expect.poll(last).toEqual(lines);
}

/** Types the text, and its last letter again until the list that nobody asked for shows. */
async function typeUntilProposed(vscode: Workbench, text: string, label: string): Promise<void> {
  await vscode.page.keyboard.type(text);
  const selected = vscode.suggestions.locator(".monaco-list-row.focused");
  await vscode.pressUntil(["Backspace", text.slice(-1)], selected, label);
}

/** The same few names on each run, from anywhere in the list. */
function sample(names: string[], count: number): string[] {
  const rank = (name: string) => createHash("sha256").update(`seed 1 ${name}`).digest("hex");
  return names.toSorted((a, b) => rank(a).localeCompare(rank(b))).slice(0, count);
}

function askCatalog(...args: string[]): {
  models: { id: string }[];
  providers: { slug: string }[];
} {
  return JSON.parse(
    execFileSync(program, ["catalog", ...args, "--format=json"], { encoding: "utf8" }),
  );
}

test("Enter starts a line after a whole value, and takes a proposal that is partly typed", async ({
  vscode,
  page,
}) => {
  await startAtEnd(vscode, `${harness}enabled = `);
  await typeUntilProposed(vscode, "tru", "true");
  await page.keyboard.type("e");
  await expect(vscode.suggestions).toBeHidden();
  await page.keyboard.press("Enter");
  await expectLastLines(vscode, "enabled = true", "");

  await vscode.typeUntilQuoted("[harness.pair.model_pin]\nroute = ");
  await typeUntilProposed(vscode, "openroute", "openrouter");
  await page.keyboard.type("r\n");
  await expect(vscode.suggestions).toBeHidden();
  await expectLastLines(vscode, 'route = "openrouter"');

  await page.keyboard.press("End");
  await page.keyboard.type("\nproviders = []");
  await page.keyboard.press("ArrowLeft");
  await vscode.typeUntilQuoted("");
  await typeUntilProposed(vscode, "deepi", "deepinfra");
  await page.keyboard.press("Tab");
  await typeUntilProposed(vscode, '", "toge', "together");
  await page.keyboard.type('\n"');
  await expectLastLines(vscode, 'providers = ["deepinfra", "together"]');

  await vscode.goTo(6, 14);
  await page.keyboard.type('"novita", ');
  await expectLastLines(vscode, 'providers = ["novita", "deepinfra", "together"]');
});

test("a model's id or a provider's slug that is typed in full stays", async ({ vscode, page }) => {
  await startAtEnd(vscode, `${harness}\n[harness.pair.model_pin]\nroute = "openrouter"\n`);
  const selected = vscode.suggestions.locator(".monaco-list-row.focused .label-name");
  let count = 0;

  /** With the list open it goes on at full speed, so the keys come before any new answer does. */
  async function typeAndAccept(
    before: string,
    name: string,
    after: string,
    pause = async () => {},
  ) {
    await page.keyboard.press("Shift+Home");
    await page.keyboard.press("Delete");
    await page.keyboard.insertText(before + after);
    for (const _ of after) await page.keyboard.press("ArrowLeft");
    await page.keyboard.type(name.slice(0, 1));
    await expect(selected).toBeVisible();
    await page.keyboard.type(name.slice(1));
    await pause();
    await page.keyboard.press(count++ % 2 ? "Tab" : "Enter");
    await expectLastLines(vscode, before + name + after);
    await page.keyboard.press("End");
  }

  const ids = askCatalog("search").models.map(({ id }) => id);
  const pinnable = ids.filter((id) => !/^~|^openrouter\/|:/.test(id));
  const endInNumber = pinnable.filter((id) => /[.-]\d+$/.test(id));
  const startOthers = pinnable.filter((id) => ids.some((other) => other.startsWith(`${id}.`)));
  const models = [...sample(pinnable, 3), ...sample(endInNumber, 3), ...sample(startOthers, 1)];
  for (const id of ["openai/gpt-5.4", ...models, "z-ai/glm-5.3-flash"]) {
    await typeAndAccept('model = "', id, '"');
  }
  await page.keyboard.press("Enter");
  const slugs = askCatalog("z-ai/glm-5.3-flash").providers.map(({ slug }) => slug);
  for (const slug of sample(slugs, 3)) await typeAndAccept('providers = ["', slug, '"]');

  // The list holds only what the policy allows, and a longer id there matches the forbidden one.
  vscode.write({ "pin-lsp.toml": '[policy]\nmodels = ["openai/gpt-5.4-*"]\n' });
  await vscode.leaveAndReturn();
  await vscode.expectProblems(1);
  await page.keyboard.press("Shift+Home");
  await page.keyboard.press("Delete");
  await page.keyboard.press("Backspace");
  const forbidden = "openai/gpt-5.4";
  await typeAndAccept('model = "', forbidden, '"', () => expect(selected).toHaveText(forbidden));
});

test("Enter and Tab take no proposal that nobody chose", async ({ vscode, page }) => {
  await startAtEnd(vscode, `${pin}route = "openrouter"\nproviders = `);
  for (const key of ["Enter", "Tab"]) {
    await page.keyboard.type("[");
    await vscode.waitForServer();
    // Even a list with nothing selected is unsafe: another extension's start would select a row.
    await expect(vscode.suggestions).toBeHidden();
    await page.keyboard.press(key);
    await page.keyboard.type("#");
    await expect(vscode.text).toContainText(/\[\s*#/);
    await vscode.command("File: Revert File");
    await expect(vscode.text).not.toContainText("#");
    await page.keyboard.press("Control+End");
  }

  await page.keyboard.type('["');
  await vscode.waitForServer();
  await expect(vscode.suggestions).toBeHidden();
  await vscode.command("File: Revert File");
  await expect(vscode.text).not.toContainText('["');
  await page.keyboard.press("Control+End");

  await page.keyboard.type("[");
  await vscode.pressUntil(["Control+Space"], vscode.suggestions, "deepinfra");
  await page.keyboard.press("Enter");
  await expect(vscode.text).toContainText(/\["[\w/-]+"\]/);
});

test("Tab leaves a new harness's name, and one Undo takes back a whole pin", async ({
  vscode,
  page,
}) => {
  const start = `${harness}model = "openrouter/z-ai/glm-5.3-flash"\n`;
  await startAtEnd(vscode, start);
  await typeUntilProposed(vscode, "model_p", "model_pin");
  await page.keyboard.press("Enter");
  await expect(vscode.text).toContainText('route = "openrouter"');
  await page.keyboard.press("Escape");
  await page.keyboard.press("Control+z");
  await expect.poll(() => vscode.lines()).toEqual(`${start}model_p`.split("\n"));

  await page.keyboard.press("Control+End");
  await page.keyboard.press("Shift+Home");
  await page.keyboard.press("Delete");
  await typeUntilProposed(vscode, "[harn", "harness.pair.model_pin");
  // By name, since a list that is drawn again forgets an arrow key.
  await vscode.suggestions.getByText("harness.NAME", { exact: true }).click();
  await page.keyboard.type("pa");
  await vscode.waitForServer();
  await page.keyboard.press("Tab");
  await expect(vscode.text).toContainText("[harness.pa]");
});
