import { readdirSync } from "node:fs";
import { example, expect, linkTo, type Playground, pinLsp, random, test } from "./playground";

const pinned = `[harness.a]
harness = "omp"

[harness.a.model_pin]
route = "openrouter"
`;
const unlisted = `${pinned}model = "z-ai/glm-5.3-flash"\n`;

const awkward = `# oh :( it's "odd [here
[harness.a]
harness = 'pi'
workdir = "{{ env "HOME" }}"
description = "a \\"b\\" isn't [c"
prompt = """
Say "hi", don't = "stop
"quoted" (and [more
"""
args = [
  "a", 'b',

  ["c"],
]
env = { A = "", B = '''it's''' }
`;

function examples(): string[] {
  const folder = new URL("../../../testdata/examples", import.meta.url);
  return readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((path) =>
    /\.toml(\.tmpl)?$/.test(path),
  );
}

/**
 * Types into the editor from inside the page, since a call to the browser for each of several
 * thousand keys is slow. Before each Enter it waits for the proposals, which could take that key.
 */
function typeKeyByKey({ editor }: Playground, text: string) {
  return editor.evaluate(async (content, keys) => {
    for (const key of keys) {
      while (key === "\n" && document.querySelector("[data-completing]"))
        await new Promise((resolve) => setTimeout(resolve));
      const press = { key: key === "\n" ? "Enter" : key, bubbles: true, cancelable: true };
      if (content.dispatchEvent(new KeyboardEvent("keydown", press)))
        document.execCommand("insertText", false, key);
      // The editor reads the change in a microtask.
      await Promise.resolve();
    }
  }, text);
}

test("typing each example and template key by key gives its bytes", async ({ playground }) => {
  test.slow();
  const texts = examples().map((path): [string, string] => [path, example(path)]);
  texts.push(["awkward.toml", awkward], ["awkward.toml.tmpl", awkward]);
  await playground.visit();
  for (const [index, [path, text]] of texts.entries()) {
    const name = `${index}-${path.replace(/.*\//, "")}`;
    await playground.page.goto(linkTo({ [name]: "" }, "global"));
    await playground.page.getByRole("textbox", { name }).focus();
    await typeKeyByKey(playground, text);
    expect(await playground.downloaded(), path).toBe(text);
  }
});

test("a quote is closed where a value starts, and real keys leave no closer over", async ({
  playground,
  page,
}) => {
  await playground.visitText(pinned);
  await playground.editor.press("ControlOrMeta+End");
  await page.keyboard.type('model = "');
  await expect(playground.line("model =")).toHaveText('model = ""');
  await page.keyboard.type('{{ env "HOME" }}" # :(\nx = [\n  "a",\n]');
  expect(await playground.downloaded()).toBe(
    `${pinned}model = "{{ env "HOME" }}" # :(\nx = [\n  "a",\n]`,
  );
});

test("an id or a slug that is typed in full stays, after Enter or Tab", async ({
  playground,
  page,
}) => {
  const { below, choose } = random(1);
  const models = pinLsp(["catalog", "search"]).models.map(({ id }: { id: string }) => id);
  const offers = pinLsp(["catalog", "z-ai/glm-5.3-flash"]).providers;
  const slugs = offers.map(({ slug }: { slug: string }) => slug);
  const values = [
    ...["openai/gpt-5.4", "z-ai/glm-5.3"].map((id) => `model = "${id}`),
    ...Array.from({ length: 8 }, () => `model = "${choose(models)}`),
    ...Array.from({ length: 6 }, () => `providers = ["${choose(slugs)}`),
  ];
  await playground.visitText(pinned);
  for (const typed of values) {
    const before = typed.startsWith("model") ? pinned : unlisted;
    await playground.editor.fill(before);
    await typeKeyByKey(playground, typed.slice(0, -1));
    await playground.settled();
    await page.keyboard.type(typed.slice(-1));
    if (below(2)) await playground.settled();
    const key = choose(["Enter", "Tab"]);
    await page.keyboard.press(key);
    await expect(playground.editor).toBeFocused();
    const lines = await playground.editor.locator(".cm-line").allTextContents();
    expect(lines.join("\n")).toBe(`${before}${typed}${key === "Enter" ? "\n" : ""}"`);
  }
});

test("a completed header leaves the cursor after its bracket", async ({ playground, page }) => {
  const [head, keys] = ['[harness.a]\nharness = "omp"\n', 'route = "openrouter"\n'];
  for (const closer of ["", "]"]) {
    await playground.visitText(`${head}[harness.a.${closer}\n${keys}`);
    await playground.line("[harness.a.").click();
    if (closer) await page.keyboard.press("ArrowLeft");
    await page.keyboard.type("model_");
    await page.getByRole("option", { name: /model_pin/ }).click();
    await page.keyboard.type(" # here");
    await expect(playground.line("# here")).toHaveText("[harness.a.model_pin] # here");
  }
});

test("Tab after a second provider ends the list, and only the next Tab leaves", async ({
  playground,
  page,
}) => {
  await playground.visitText(unlisted);
  await playground.editor.press("ControlOrMeta+End");
  await page.keyboard.type("prov");
  await page.getByRole("option", { name: /^providers/ }).click();
  await page.keyboard.type('deepinfra", "together');
  await playground.settled();
  await page.keyboard.press("Tab");
  await page.keyboard.type(" # p");
  await expect(playground.line("providers")).toHaveText(/= \["deepinfra", "together"\] # p$/);
  await page.keyboard.press("Tab");
  await page.keyboard.press("Tab");
  await expect(playground.editor).not.toBeFocused();
  await page.keyboard.type("p");
  await expect(page.getByLabel("Scope")).toHaveValue("auto");
});

test("Tab right after a letter takes no proposal of an older text", async ({ playground }) => {
  await playground.visitText(unlisted);
  await playground.editor.press("ControlOrMeta+End");
  for (const pause of [0, 5, 15, 25]) {
    await playground.editor.fill(unlisted);
    await typeKeyByKey(playground, "on_m");
    await expect(playground.proposal).toBeVisible();
    await playground.editor.evaluate(async (content, ms) => {
      document.execCommand("insertText", false, "i");
      await new Promise((resolve) => setTimeout(resolve, ms));
      content.dispatchEvent(new KeyboardEvent("keydown", { key: "Tab", bubbles: true }));
    }, pause);
    await expect(playground.line("on_mi")).toHaveText(/^(on_mi|on_mismatch += "hold")$/);
  }
});
