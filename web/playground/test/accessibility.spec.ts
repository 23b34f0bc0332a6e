import { AxeBuilder } from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import { expect, test } from "./playground";

async function audit(page: Page) {
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
  expect(violations.map(({ id, nodes }) => [id, nodes.map(({ html }) => html)])).toEqual([]);
  const clipped = await page.evaluate(() =>
    [
      ...document.querySelectorAll(
        "html, .card, .inspector-body, .problems-body, .cm-scroller, .cm-tooltip, dialog",
      ),
    ]
      .filter((element) => element.scrollWidth > element.clientWidth)
      .map((element) => element.className || element.tagName),
  );
  expect(clipped).toEqual([]);
}

for (const colorScheme of ["light", "dark"] as const) {
  for (const width of [1280, 360]) {
    test.describe(`${colorScheme}, ${width} px wide`, () => {
      test.use({ colorScheme, viewport: { width, height: 800 } });

      test("axe finds nothing, and nothing is clipped", async ({ playground, page }) => {
        test.slow();
        await playground.visit("#example=opening");
        await playground.append('accept_served = ["z-ai/glm-5.3-flash"]\n');
        await expect(playground.inspector.getByRole("table")).toHaveCount(2);
        await playground.editor.getByText("attest", { exact: true }).hover();
        await expect(playground.tooltip.getByRole("table")).toBeVisible();
        await audit(page);

        await playground.menu.selectOption("example:drop-ins");
        await playground.inspector.getByRole("button", { name: "fixer" }).click();
        if (width > 360) {
          await playground.tab("Try a call").click();
          await page.getByLabel("Served model").fill("other");
          await expect(playground.inspector).toContainText("Mismatch record");
        } else {
          await playground.tab("Form").click();
          await playground.inspector.getByLabel("Model").fill("other");
          await playground.button("Save").click();
          await expect(playground.alert).toBeVisible();
        }
        await audit(page);

        await playground.tab("Providers").click();
        await expect(playground.inspector.getByRole("checkbox").first()).toBeVisible();
        await audit(page);

        await playground.button(width > 360 ? "Share" : "Add a drop-in").click();
        await expect(playground.dialog).toBeVisible();
        await audit(page);
      });
    });
  }
}

for (const [colorScheme, width] of [
  ["light", 360],
  ["dark", 1280],
] as const) {
  test(`the fleet's views pass too, ${colorScheme} and ${width} px wide`, async ({
    playground,
    page,
  }) => {
    test.slow();
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    await playground.visit("#example=fleet");
    await playground.append('[harness.loose]\nharness = "pi"\n');
    await playground.button("All harnesses").click();
    for (const [tab, text] of Object.entries({
      Fleet: "breach",
      Week: "together",
      Changes: "Weaker",
    })) {
      await playground.tab(tab).click();
      await expect(playground.inspector).toContainText(text);
      await audit(page);
    }
  });
}

test("the theme follows the system until one is chosen", async ({ playground, page }) => {
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  await playground.visit();
  const light = await background();
  await playground.button("Use the dark theme").click();
  await playground.reload();
  const dark = await background();
  expect(dark).not.toBe(light);
  await playground.button("Use the light theme").click();
  expect(await background()).toBe(light);
  await page.emulateMedia({ colorScheme: "dark" });
  await expect.poll(background).toBe(dark);
});

test("the keyboard alone reads a hover, takes a fix and changes tabs", async ({
  playground,
  page,
}) => {
  const tabTo = async (target: typeof playground.editor) => {
    for (let presses = 0; presses < 20; presses++) {
      if (await target.evaluate((element) => element === document.activeElement)) break;
      await page.keyboard.press("Tab");
    }
    await expect(target).toBeFocused();
  };
  await playground.visit("#example=opening");
  await tabTo(playground.editor);
  await page.keyboard.press("F8");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("ControlOrMeta+i");
  await expect(playground.tooltip.locator(".cm-lsp-documentation")).toContainText("provider");
  await page.keyboard.press("Escape");
  await expect(playground.tooltip).toHaveCount(0);

  await page.keyboard.press("ControlOrMeta+.");
  await expect(playground.problems.locator(".offers button").first()).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(playground.verdict).toHaveText("No problems");
  await expect(playground.editor).toBeFocused();

  await tabTo(playground.inspector.getByRole("tab", { name: "Pin" }));
  await page.keyboard.press("ArrowLeft");
  await expect(page.getByLabel("Description")).toBeVisible();
});
