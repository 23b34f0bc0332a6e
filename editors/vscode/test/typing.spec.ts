// What Enter, Tab and Undo do, in the extension's own language and in another extension's.
import { expect, test } from "./fixtures";
import type { Workbench } from "./workbench";

const harness = '[harness.pair]\nharness = "pi"\n';
const pin = `${harness}\n[harness.pair.model_pin]\nmodel = "z-ai/glm-5.3-flash"\n`;

async function startAtEnd(vscode: Workbench, text: string): Promise<void> {
  await vscode.start({ "harness.toml": text });
  await expect(vscode.status).toContainText("global");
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

/** VS Code closes a quote or bracket only once it has coloured the lines above, and gives no sign of that. */
async function typeUntilClosed(vscode: Workbench, text: string, pair: string): Promise<void> {
  await vscode.page.keyboard.type(text + pair.charAt(0));
  await vscode.pressUntil(["Backspace", pair.charAt(0)], vscode.text, pair);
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

  await typeUntilClosed(vscode, "[harness.pair.model_pin]\nroute = ", '""');
  await typeUntilProposed(vscode, "openroute", "openrouter");
  await page.keyboard.type("r\n");
  await expect(vscode.suggestions).toBeHidden();
  await expectLastLines(vscode, 'route = "openrouter"');

  await page.keyboard.press("End");
  await typeUntilClosed(vscode, "\nproviders = ", "[]");
  await typeUntilProposed(vscode, '"deepi', "deepinfra");
  await page.keyboard.press("Tab");
  await typeUntilProposed(vscode, '", "toge', "together");
  await page.keyboard.type('\n"]\n');
  await expectLastLines(vscode, 'providers = ["deepinfra", "together"]', "");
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
