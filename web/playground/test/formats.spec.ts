// Links and drafts in each stored format. The written-by fixtures are what the playground stored and
// shared at commits b4957d5 and 9dbf27f, with the codes of the problems that it showed.
import { expect, fixture, test } from "./playground";

interface Written {
  about: string;
  draft: string;
  link: string;
  codes: string[];
}

interface OldDraft {
  scope: string;
  files: { name: string; text: string }[];
  settings?: string;
}

for (const version of [1, 2]) {
  test(`what version ${version} wrote opens whole, and stays so after an edit`, async ({
    playground,
    page,
  }) => {
    test.slow();
    const all: Written[] = JSON.parse(fixture(`written-by-v${version}.json`));
    await playground.visit();
    await page.evaluate((drafts) => {
      for (const [id, { draft }] of drafts.entries())
        localStorage.setItem(`pin-lsp.draft.${id}`, draft);
    }, all);
    await playground.reload();

    for (const [id, { about, draft, link, codes }] of all.entries()) {
      const { scope, files, settings }: OldDraft = JSON.parse(draft);
      const texts = files.map(({ name, text }) => [name, text]);
      if (settings !== undefined) texts.push(["pin-lsp.toml", settings]);
      const expectWhole = async () => {
        await playground.settled();
        await expect(page.getByLabel("Scope"), about).toHaveValue(scope);
        // Those releases did not let a folder's name decide the scope, so they never gave this warning.
        const shown = page.locator(".problem-place :last-child", { hasNotText: "scope-unclear" });
        await expect(shown, about).toHaveText(codes);
        const downloaded = Object.entries(await playground.downloadedFiles());
        const byName = downloaded.map(([path, text]) => [path.replace(/.*\//, ""), text]);
        expect(byName, about).toEqual(texts);
      };

      await page.goto(link);
      await expect(playground.menu).toHaveValue("current");
      await expectWhole();
      await playground.menu.selectOption(`draft:${id}`);
      await expect(playground.menu).toHaveValue(`draft:${id}`);
      await expectWhole();

      await playground.append("!");
      await page.keyboard.press("Backspace");
      await playground.menu.selectOption("example:openrouter");
      await expect(playground.menu).toHaveValue("example:openrouter");
      const stored = await page.evaluate((key) => localStorage[key], `pin-lsp.draft.${id}`);
      expect(JSON.parse(stored).version).toBe(3);
      await page.goBack();
      await expect(playground.menu).toHaveValue(`draft:${id}`);
      await expectWhole();
    }
  });
}
