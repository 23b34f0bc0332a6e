import { example, expect, test } from "./playground";

const lines = ["# café 🙂", "[harness.a]", 'harness = "codex"', 'description = "old"'];

const spellings = {
  "CRLF, a byte-order mark and no final newline": `\ufeff${lines.join("\r\n")}`,
  "mixed line endings": `${lines[0]}\n${lines.slice(1).join("\r\n")}\r\n# last\r\n#\n`,
};

for (const [name, text] of Object.entries(spellings)) {
  test(`a file with ${name} keeps its bytes`, async ({ playground, page }) => {
    await playground.visit();
    await playground.open({ "mine.toml": text });
    await expect(playground.tab("mine.toml")).toBeVisible();
    await expect(playground.verdict).toHaveText("No problems");
    expect(await playground.downloaded()).toBe(text);

    await playground.editor.press("ControlOrMeta+Home");
    await page.keyboard.type("# top\n");
    await playground.line("codex").click();
    await playground.tab("Form").click();
    await page.getByLabel("Description").fill("new");
    await playground.button("Save").click();
    await expect(playground.line("description")).toContainText("new");
    const edited = text.replace("# café", "# top\r\n# café").replace("old", "new");
    expect(await playground.downloaded()).toBe(edited);

    await playground.reload();
    expect(await playground.downloaded()).toBe(edited);
    await playground.visit(await playground.sharedLink());
    await expect(playground.menu).toHaveValue("current");
    expect(await playground.downloaded()).toBe(edited);
  });
}

test("the checker sees the bytes, not the editor's tidied lines", async ({ playground }) => {
  await playground.visitText('[harness.a]\nharness = "codex"\rdescription = "x"\n');
  await expect(playground.problems).toContainText("toml-syntax");
});

test("a dropped file opens, and takes drop-ins from disk", async ({ playground, page }) => {
  await playground.visit();
  const main = example("drop-ins/harness.toml");
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "work.toml"));
    return transfer;
  }, main);
  await playground.editor.dispatchEvent("dragenter", { dataTransfer });
  await expect(page.getByText("Drop to open")).toBeVisible();
  await playground.editor.dispatchEvent("drop", { dataTransfer });
  await expect(playground.tab("work.toml")).toBeVisible();
  expect(await playground.downloaded()).toBe(main);

  await playground.button("Add a drop-in").click();
  const dropIn = (name: string) => ({ [name]: example(`drop-ins/harness.d/${name}`) });
  await playground.open({ ...dropIn("fixer.toml"), ...dropIn("pair.toml") }, "From disk");
  await expect(playground.inspector.getByRole("heading", { name: "fixer" })).toBeVisible();
  await expect(page.getByText("Checked as drop-in · in harness.d")).toBeVisible();
  await expect(playground.verdict).toHaveText("No problems");
});

test("a file that is not UTF-8, or is too large, is refused by name", async ({ playground }) => {
  await playground.visit();
  const refusals: [string, Buffer, string][] = [
    ["latin1.toml", Buffer.from("# café", "latin1"), "is not UTF-8"],
    ["utf16.toml", Buffer.from("\ufeff# a", "utf16le"), "is not UTF-8"],
    ["bare-utf16.toml", Buffer.from("# a", "utf16le"), "is not UTF-8"],
    ["big.toml", Buffer.alloc((8 << 20) + 1, "#"), "is over the limit of 8 MiB"],
  ];
  for (const [name, bytes, reason] of refusals) {
    await playground.open({ [name]: bytes });
    await expect(playground.alert).toContainText(`${name} ${reason}`);
  }
  expect(await playground.downloaded()).toBe(example("openrouter/harness.toml"));
});
