import { expect, fixture, linkTo, Playground, test } from "./playground";

test("a draft survives an immediate reload, and a new tab opens on it", async ({
  playground,
  context,
}) => {
  await playground.visit("#example=litellm");
  await playground.append("# mi");
  await expect(playground.page).not.toHaveURL(/#/);
  await playground.append("ne");
  await playground.reload();
  await expect(playground.editor).toContainText("# mine");

  const later = new Playground(await context.newPage());
  await later.visit();
  await expect(later.editor).toContainText("# mine");
});

test("opening and editing a link, an example or a file leaves the draft alone", async ({
  playground,
  page,
}) => {
  await playground.visit();
  await playground.append("# mine");
  const mine = await playground.downloaded();

  await playground.visit(linkTo({ "harness.toml": "# from a link\n" }));
  await expect(page.getByText("Your earlier draft is kept")).toBeVisible();
  await playground.append("# edited");
  await playground.menu.selectOption("example:anthropic");
  await playground.append("# edited too");
  await playground.open({ "disk.toml": "# from disk\n" });
  await expect(playground.editor).toContainText("# from disk");
  await playground.reload();

  await expect(playground.menu.getByRole("option", { name: "Draft:" })).toHaveCount(4);
  await playground.openDraft("Shared link");
  expect(await playground.downloaded()).toBe("# from a link\n# edited");
  await playground.openDraft("OpenRouter");
  await playground.reload();
  expect(await playground.downloaded()).toBe(mine);

  await playground.button("Delete this draft").click();
  await playground.button("Delete").click();
  await expect(playground.menu.getByRole("option", { name: "Draft:" })).toHaveCount(3);
  await expect(playground.editor).not.toContainText("# mine");
});

test("two tabs that edit one draft each keep their own", async ({ playground, context }) => {
  await playground.visit();
  await playground.append("# both\n");
  await playground.reload();
  const second = new Playground(await context.newPage());
  await second.visit();
  await second.append("# second");
  await second.reload();
  await playground.append("# first");
  await playground.reload();
  await second.reload();
  expect(await playground.downloaded()).toMatch(/# both\n# first$/);
  expect(await second.downloaded()).toMatch(/# both\n# second$/);
});

test("a version 1 draft still opens, and a later version's is left alone", async ({
  playground,
  page,
}) => {
  const draft = fixture("draft-v1.json");
  await page.addInitScript((stored) => {
    localStorage.setItem("pin-lsp.draft.1", stored);
    localStorage.setItem("pin-lsp.draft.2", JSON.stringify({ ...JSON.parse(stored), version: 4 }));
    localStorage.setItem("pin-lsp.draft.3", "{");
  }, draft);
  await playground.visit();
  await expect(playground.menu.getByRole("option", { name: "Draft:" })).toHaveCount(1);
  await expect(page.getByLabel("Scope")).toHaveValue("global");
  expect(await playground.downloaded()).toBe(JSON.parse(draft).files[0].text);
  expect(await page.evaluate(() => localStorage.length)).toBe(3);
});

test("edits that the browser has no room for are not dropped without asking", async ({
  playground,
  page,
}) => {
  await playground.visit();
  await page.evaluate(() => {
    for (let size = 1 << 23; size >= 1; size >>= 1) {
      try {
        localStorage.setItem(`filler${size}`, "x".repeat(size));
      } catch {
        // Try a smaller one.
      }
    }
  });
  await playground.append("# mine");
  await expect(page.getByText("will not survive a reload")).toBeVisible();
  await playground.menu.selectOption("example:anthropic");
  await playground.button("Cancel").click();
  await expect(playground.editor).toContainText("# mine");
  await playground.menu.selectOption("example:anthropic");
  await playground.button("Discard changes").click();
  await expect(playground.editor).toContainText("claude-code");
});

for (const action of ["replaces", "deletes"]) {
  test(`a tab keeps its text when another ${action} the draft`, async ({ playground, context }) => {
    await playground.visit();
    await playground.append("# first");
    const second = new Playground(await context.newPage());
    await second.visit();
    await expect(second.editor).toContainText("# first");
    if (action === "replaces") await second.editor.fill("# second");
    else {
      await second.button("Delete this draft").click();
      await second.button("Delete").click();
    }
    await second.reload();
    await playground.reload();
    await expect(playground.editor).toContainText("# first");
    if (action === "replaces") await expect(second.editor).toHaveText("# second");
  });
}

test("drafts have different names, and can be given one", async ({ playground, page }) => {
  const listed = playground.menu.getByRole("option", { name: "Draft:" });
  await playground.visit();
  await playground.append("# one");
  await playground.menu.selectOption("example:openrouter");
  await playground.append("# two");
  await expect(listed).toHaveText([/route \(2\) /, /route \(\D/]);
  await playground.button("Name this draft").click();
  await page.keyboard.type("Nightly\n");
  await playground.append("!");
  await playground.reload();
  await expect(listed).toHaveText([/Nightly/, /OpenRouter/]);
  await expect(playground.editor).toContainText("# two!");
});

test("Back and Forward change the config with the address", async ({ playground, page }) => {
  await playground.visit();
  await page.goto("#example=litellm");
  await expect(playground.menu).toHaveValue("example:litellm");
  await playground.append("# mine");
  await playground.menu.selectOption("example:anthropic");
  await page.goBack();
  await expect(playground.editor).toContainText("# mine");
  await page.goBack();
  await expect(playground.menu).toHaveValue("example:openrouter");
  await page.goForward();
  await expect(playground.editor).toContainText("# mine");
});

test("a dialog does not follow into the config that Back opens", async ({ playground, page }) => {
  await playground.visit();
  await playground.menu.selectOption("example:fleet");
  await playground.button("Add a drop-in").click();
  await expect(playground.dialog).toBeVisible();
  await page.goBack();
  await expect(playground.menu).toHaveValue("example:openrouter");
  await expect(playground.dialog).toHaveCount(0);
});

test("an unknown example is named", async ({ playground }) => {
  await playground.visit("#example=nope");
  await expect(playground.alert).toContainText("no example named “nope”");
  await expect(playground.verdict).toHaveText("No problems");
});

test("a version 2 draft and link still open", async ({ playground, page }) => {
  const draft = fixture("draft-v2.json");
  const { files, settings } = JSON.parse(draft);
  const laidOut = {
    "dots/harness/harness.toml": files[0].text,
    "dots/harness/private_harness.d/night.toml.tmpl": files[1].text,
    "dots/pin-lsp.toml": settings,
  };
  await page.addInitScript((stored) => localStorage.setItem("pin-lsp.draft.1", stored), draft);
  for (const address of ["", fixture("link-v2.txt").trim()]) {
    await playground.visit(address);
    await expect(playground.menu).toHaveValue(address ? "current" : "draft:1");
    expect(await playground.downloadedFiles()).toEqual(laidOut);
  }
});

test("a version 3 draft and link open", async ({ playground, page }) => {
  const draft = fixture("draft-v3.json");
  const files: { path: string; text: string }[] = JSON.parse(draft).files;
  const tabs = Object.fromEntries(files.map(({ path, text }) => [path, text]));
  await page.addInitScript((stored) => localStorage.setItem("pin-lsp.draft.1", stored), draft);
  await playground.visit();
  const others = { "agents/notes.md": "# Notes\n", "agents/empty/": "" };
  expect(await playground.downloadedFiles()).toEqual({ ...tabs, ...others });
  await expect(page.getByText("The archive lacks")).toContainText("agents/film.mp4");
  await playground.visit(fixture("link-v3.txt").trim());
  await expect(playground.menu).toHaveValue("current");
  expect(await playground.downloadedFiles()).toEqual(tabs);
});

test("a tab that has not typed follows the draft, and deletes only what it shows", async ({
  playground,
  context,
}) => {
  await playground.visit();
  await playground.append("# first");
  const idle = new Playground(await context.newPage());
  await idle.visit();
  await idle.button("Delete this draft").click();
  await playground.append(" and more");
  await playground.reload();
  await expect(idle.editor).toContainText("# first and more");
  await expect(idle.dialog).toHaveCount(0);

  await playground.button("Delete this draft").click();
  await idle.append(", and newer");
  await idle.reload();
  await playground.button("Delete").click();
  await expect(playground.page.getByText("it was not deleted")).toBeVisible();
  await idle.reload();
  await expect(idle.editor).toContainText("and newer");
});
