import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Route } from "@playwright/test";
import { zipSync } from "fflate";
import { example, expect, linkTo, type Playground, test } from "./playground";

const dropInsExample = {
  "harness.toml": example("drop-ins/harness.toml"),
  "harness.d/fixer.toml": example("drop-ins/harness.d/fixer.toml"),
  "harness.d/pair.toml": example("drop-ins/harness.d/pair.toml"),
};

/** Writes the files into a folder, and returns the paths of its entries. */
function write(files: Record<string, string>): string[] {
  const folder = test.info().outputPath("given");
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return readdirSync(folder).map((name) => join(folder, name));
}

/** Drops real files and folders, which a script in the page cannot make. */
async function drop({ page }: Playground, files: Record<string, string>) {
  const browser = await page.context().newCDPSession(page);
  const data = { items: [], files: write(files), dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"] as const)
    await browser.send("Input.dispatchDragEvent", { type, x: 400, y: 300, data });
}

test("a main file dropped with its folder opens whole, and downloads as it came", async ({
  playground,
}) => {
  await playground.visit();
  await drop(playground, dropInsExample);
  await expect(playground.tab("pair.toml")).toBeVisible();
  await expect(playground.verdict).toHaveText("No problems");
  expect(await playground.downloadedFiles()).toEqual(dropInsExample);
});

test("a repository gives its config and settings, and the rest is named", async ({
  playground,
  page,
}) => {
  const config = {
    "dots/pin-lsp.toml": "# ours\r\n",
    "dots/agents/work.toml": '[server]\nharness_d = "~/.config/harness/jobs"\n',
    "dots/agents/jobs/zwölf.toml": '[harness.a]\nharness = "codex"',
  };
  const others = { "dots/Cargo.toml": "[package]\n", "dots/.git/x.toml": "", "dots/a.md": "" };
  await playground.visit();
  await drop(playground, { ...config, ...others });
  await expect(page.getByText("Left out 1 file")).toContainText("dots/Cargo.toml");
  expect(await playground.downloadedFiles()).toEqual(config);
  await playground.reload();
  expect(await playground.downloadedFiles()).toEqual(config);
  const link = await playground.sharedLink();
  expect(link).toContain("#v2.");
  await playground.visit(link);
  await expect(playground.menu).toHaveValue("current");
  expect(await playground.downloadedFiles()).toEqual(config);
});

test("a main file of another name is the main file", async ({ playground, page }) => {
  await playground.visit();
  await playground.open({
    "pair.toml": dropInsExample["harness.d/pair.toml"],
    "work.toml": dropInsExample["harness.toml"],
  });
  await expect(page.getByRole("tablist", { name: "Files" }).getByRole("tab")).toHaveText([
    "work.toml",
    "pair.toml",
  ]);
  await expect(playground.verdict).toHaveText("No problems");
});

test("a picked folder and an archive open too", async ({ playground, page }) => {
  await playground.visit();
  const chooser = page.waitForEvent("filechooser");
  await playground.menu.focus();
  await page.keyboard.press("End");
  await (await chooser).setFiles(dirname(write(dropInsExample)[0] ?? ""));
  await expect(playground.tab("pair.toml")).toBeVisible();

  const archived = {
    "harness.toml": '[server]\nharness_d = "a/b"\n',
    "a/b/c.toml": '[harness.c]\nharness = "pi"\n',
  };
  const bytes = Object.entries(archived).map(([path, text]) => [path, Buffer.from(text)]);
  await playground.open({ "config.zip": Buffer.from(zipSync(Object.fromEntries(bytes))) });
  await expect(playground.tab("c.toml")).toBeVisible();
  expect(await playground.downloadedFiles()).toEqual(archived);

  await playground.open({ "config.zip": "not an archive" });
  await expect(playground.alert).toContainText("config.zip is not a zip archive");
});

test("a download waits for the checker to find the drop-ins' folder", async ({
  playground,
  page,
  context,
}) => {
  const loading = new Promise<Route>((resolve) => void context.route("**/*.wasm", resolve));
  const [main, dropIn] = ['[server]\nharness_d = "a/b"\n', '[harness.c]\nharness = "pi"\n'];
  await page.goto(linkTo({ "harness.toml": main, "c.toml": dropIn }));
  await expect(playground.tab("c.toml")).toBeVisible();
  const downloaded = playground.downloadedFiles();
  await expect(page.getByText("The download will start")).toBeVisible();
  await (await loading).continue();
  expect(await downloaded).toEqual({ "harness.toml": main, "a/b/c.toml": dropIn });
  await expect(page.getByText("The download will start")).toBeHidden();
});

test("with no checker, drop-ins are downloaded where they came from", async ({
  playground,
  context,
}) => {
  const config = {
    "harness.toml": '[server]\nharness_d = "a/b"\n',
    "a/b/c.toml": '[harness.c]\nharness = "pi"\n',
  };
  await playground.visit();
  await drop(playground, config);
  await expect(playground.tab("c.toml")).toBeVisible();
  await context.route("**/*.wasm", (route) => route.fulfill({ status: 404 }));
  await playground.reload();
  await expect(playground.verdict).toHaveText("Not checked");
  expect(await playground.downloadedFiles()).toEqual(config);
});

test("drop-ins beside the main file's folder are downloaded there", async ({ playground }) => {
  const main = '[server]\nharness_d = "../agents"\n';
  const pair = dropInsExample["harness.d/pair.toml"];
  await playground.visit(linkTo({ "harness.toml": main, "pair.toml": pair }));
  const downloaded = await playground.downloadedFiles();
  expect(downloaded).toEqual({ "harness/harness.toml": main, "agents/pair.toml": pair });
  await drop(playground, downloaded);
  await expect(playground.menu).toHaveValue(/^draft:/);
  expect(await playground.downloadedFiles()).toEqual(downloaded);
});

test("the drop-in tabs are all of the drop-ins", async ({ playground }) => {
  const files = {
    "harness.toml": dropInsExample["harness.toml"],
    "fixer.toml": dropInsExample["harness.d/fixer.toml"],
  };
  await playground.visit(linkTo(files));
  await expect(playground.verdict).toHaveText("1 error");
  await expect(playground.problems).toContainText("pair");
});

test("a chezmoi repository keeps its prefixes", async ({ playground }) => {
  const top = "dot_config/private_harness";
  const config = Object.fromEntries(
    ["harness.toml.tmpl", "exact_harness.d/pair.toml", "exact_harness.d/notes.toml.tmpl"].map(
      (path) => [`${top}/${path}`, example(`chezmoi/${top}/${path}`)],
    ),
  );
  const other = "dot_config/starship.toml.tmpl";
  await playground.visit();
  await drop(playground, { ...config, [other]: example(`chezmoi/${other}`) });
  await expect(playground.tab("notes.toml.tmpl")).toBeVisible();
  await expect(playground.verdict).toHaveText("No problems");
  expect(await playground.downloadedFiles()).toEqual(config);
});
