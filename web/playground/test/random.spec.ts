// A careless user. RANDOM_SEED chooses another run of actions.
import type { Locator } from "@playwright/test";
import { example, expect, linkTo, Playground, random, test } from "./playground";

const seed = Number(process.env.RANDOM_SEED ?? 1);
const rounds = 5;
const actionsPerRound = 50;

const files = {
  "harness.toml": `\ufeff${example("drop-ins/harness.toml").replaceAll("\n", "\r\n")}`,
  "fixer.toml": example("drop-ins/harness.d/fixer.toml").replace("\n", "\r\n"),
  "pair.toml": example("drop-ins/harness.d/pair.toml").trimEnd(),
};
const lines = [
  'description = "größer 🙂"',
  'atest = "model"',
  "enabled = true",
  'timeout = "5 min"',
  "# a note",
  'model = "opus"',
  '[harness.extra]\nharness = "codx"',
  'workdir = "open',
];

class User {
  private readonly choices = random(seed);
  readonly below = this.choices.below;
  readonly choose = this.choices.choose;
  constructor(readonly playground: Playground) {}

  /** Clicks one of the elements, and reports whether there was any. */
  async clickOne(elements: Locator, position?: { x: number; y: number }): Promise<boolean> {
    const count = await elements.count();
    if (count > 0) await elements.nth(this.below(count)).click({ position });
    // A pointer that rests on the text would open a tooltip, at a time that no seed decides.
    await this.playground.page.mouse.move(0, 0);
    return count > 0;
  }

  press(key: string) {
    return this.playground.page.keyboard.press(key);
  }

  async goToLine(hasText?: RegExp): Promise<boolean> {
    await this.press("Escape");
    const candidates = this.playground.editor.locator(".cm-line", { hasText });
    // This is on the name of a [harness.NAME] header.
    return this.clickOne(candidates, { x: 100, y: 8 });
  }

  async startLine() {
    await this.goToLine();
    await this.press("End");
    await this.press("Enter");
  }
}

/** Each reports false if there was nothing to act on. */
const actions: Record<string, (user: User, playground: Playground) => Promise<unknown>> = {
  async type(user, { page }) {
    await user.startLine();
    await page.keyboard.insertText(user.choose(lines));
  },
  async erase(user) {
    await user.goToLine();
    await user.press(user.choose(["End", "Shift+End", "Shift+ArrowDown"]));
    await user.press(user.choose(["Backspace", "Delete"]));
  },
  async complete(user, playground) {
    await user.startLine();
    await user.press(user.choose(["m", "d", "p", "["]));
    await user.press("Control+Space");
    await playground.settled();
    const offered = await playground.proposal.isVisible();
    if (offered) await user.press("Enter");
    return offered;
  },
  fix: (user, { problems }) => user.clickOne(problems.locator(".offers button")),
  async rename(user, playground) {
    if (!(await user.goToLine(/^\[harness\.\w+\]$/))) return false;
    await user.press("F2");
    const refusal = playground.page.locator(".file-bar strong");
    await expect(playground.dialog.or(refusal)).toBeVisible();
    if (await refusal.isVisible()) return false;
    await playground.page.keyboard.insertText(user.choose(["pair", "buddy", "fixer", "night"]));
    await user.press("Enter");
    await expect(playground.page.locator("dialog:not(:has([role=alert]))")).toHaveCount(0);
    await user.press("Escape");
    return true;
  },
  async saveForm(user, playground) {
    await user.goToLine(/^harness\s/);
    await playground.settled();
    if (!(await user.clickOne(playground.tab("Form")))) return false;
    for (const label of ["Description", "Working directory"])
      await playground.page.getByLabel(label).fill(user.choose(["", "/srv/x", '/a "b"']));
    await playground.button("Save").click();
    await expect(playground.inspector.locator("form .callout")).toBeVisible();
    await user.clickOne(playground.button("Revert"));
    return true;
  },
  undo: (user) => user.press("ControlOrMeta+z"),
  redo: (user) => user.press("ControlOrMeta+y"),
  switchFile: (user, playground) => user.clickOne(playground.fileTabs),
};
const weighted = [...Object.keys(actions), "undo", "undo", "fix", "switchFile"];

/** Undoes or redoes until no file has a step left. */
async function exhaust(playground: Playground, name: "Undo" | "Redo") {
  const button = playground.button(name).and(playground.page.locator(":not([aria-disabled])"));
  for (const tab of await playground.fileTabs.all()) {
    await tab.click();
    while (await button.isVisible()) {
      await playground.page.keyboard.press(name === "Undo" ? "ControlOrMeta+z" : "ControlOrMeta+y");
      // Another file's step may have had to go first.
      if ((await tab.getAttribute("aria-selected")) !== "true") await tab.click();
    }
  }
}

async function problemsOf(playground: Playground) {
  await playground.settled();
  return playground.problems.locator(".problem").allTextContents();
}

function byName(archive: Record<string, string>) {
  return Object.fromEntries(
    Object.entries(archive).map(([path, text]) => [path.replace(/.*\//, ""), text]),
  );
}

test(`random actions keep the problems true, and can all be undone (seed ${seed})`, async ({
  playground,
  browser,
}) => {
  test.setTimeout(400_000);
  const user = new User(playground);
  const fresh = new Playground(await browser.newPage());
  const done = new Set<string>();
  let loaded: Record<string, string> = files;
  await playground.visit(linkTo(files));

  for (let round = 0; round < rounds; round++) {
    for (let step = 0; step < actionsPerRound; step++) {
      const name = user.choose(weighted);
      await playground.settled();
      const acted = await test.step(name, async () => actions[name]?.(user, playground));
      if (acted !== false) done.add(name);
    }
    await user.press("Escape");
    await exhaust(playground, "Redo");
    const edited = byName(await playground.downloadedFiles());
    await fresh.page.goto("about:blank");
    await fresh.visit(linkTo(edited));
    const expected = await problemsOf(fresh);
    expect(await problemsOf(playground)).toEqual(expected);

    await exhaust(playground, "Undo");
    expect(byName(await playground.downloadedFiles())).toEqual(loaded);
    await exhaust(playground, "Redo");
    await playground.reload();
    loaded = byName(await playground.downloadedFiles());
    expect(loaded).toEqual(edited);
    expect(await problemsOf(playground)).toEqual(expected);
  }
  expect([...done].sort()).toEqual(Object.keys(actions).sort());
  await fresh.page.close();
});
