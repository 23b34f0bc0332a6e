import { randomBytes } from "node:crypto";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { inflateSync } from "node:zlib";
import { zipSync } from "fflate";
import { example, expect, type Files, linkTo, type Playground, test, write } from "./playground";

const dropInsExample = {
  "harness.toml": example("drop-ins/harness.toml"),
  "harness.d/fixer.toml": example("drop-ins/harness.d/fixer.toml"),
  "harness.d/pair.toml": example("drop-ins/harness.d/pair.toml"),
};

/** Drops the files and folders together, without the folder that holds them. */
function drop(playground: Playground, files: Files) {
  const folder = write(files);
  return playground.drop(...readdirSync(folder).map((name) => join(folder, name)));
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

test("a repository comes back whole, and its link holds only the tabs", async ({
  playground,
  page,
}) => {
  const config = {
    "pin-lsp.toml": "# ours\r\n",
    "agents/work.toml": '[server]\nharness_d = "~/.config/harness/jobs"\n',
    "agents/jobs/zwölf.toml": '[harness.a]\nharness = "codex"',
  };
  const kept = { ...config, "Cargo.toml": "[package]\n", ".env": "A=b\n" };
  const below = (top: string, files: Files) =>
    Object.fromEntries(Object.entries(files).map(([path, text]) => [`${top}/${path}`, text]));
  await playground.visit();
  await playground.drop(write({ ...kept, ".git/x.toml": "" }, "acme-dots"));
  await expect(page.getByText("No config reads")).toContainText("acme-dots/Cargo.toml");
  await playground.reload();
  expect(await playground.downloadedFiles()).toEqual(below("acme-dots", kept));
  await expect(page.getByText("The archive lacks")).toContainText("acme-dots/.git/");

  const link = await playground.sharedLink();
  const held = inflateSync(Buffer.from(link.replace(/.*#v3\./, ""), "base64url")).toString();
  expect(held).not.toMatch(/acme|\.env/);
  await playground.visit(link);
  await expect(playground.menu).toHaveValue("current");
  expect(await playground.downloadedFiles()).toEqual(below("config", config));
});

test("a file beside the main file is no drop-in, and stays where it is", async ({ playground }) => {
  const harness = '[harness.a]\nharness = "codex"\n';
  const main = `[server]\nharness_d = "harness.d"\n${harness}`;
  await playground.visit();
  await playground.drop(
    write({ "harness.toml": main, "archived.toml": harness, "harness.d/": "" }, "harness"),
  );
  await expect(playground.fileTabs).toHaveText(["harness.toml", "archived.toml"]);
  await expect(playground.verdict).toHaveText("No problems");
  await playground.editor.fill(main.replace('.d"', '.dd"'));
  await expect(playground.problems).toContainText("does not exist");
  expect(Object.keys(await playground.downloadedFiles()).sort()).toEqual([
    "harness/archived.toml",
    "harness/harness.d/",
    "harness/harness.toml",
  ]);
});

test("a gateway's config is a tab, from the moment that the settings name it", async ({
  playground,
  page,
}) => {
  const gateway = "model_list: []\n";
  await playground.visit();
  await playground.drop(
    write({
      "harness.toml": example("litellm/harness.toml"),
      "pin-lsp.toml": "",
      "gateway/litellm.yaml": gateway,
    }),
  );
  await playground.tab("pin-lsp.toml").click();
  const [, url] = /gateway_url += (".*")/.exec(example("litellm/harness.toml")) ?? [];
  await playground.append(`[gateways]\n${url} = "gateway/litellm.yaml"\n`);
  await playground.problems.getByRole("button", { name: /^litellm.yaml:1/ }).click();
  await expect(playground.editor).toHaveText(gateway);
  await expect(playground.verdict).toHaveText("1 warning");

  await playground.editor.fill(
    "general_settings:\n  master_key: sk-Zx81kQ0pLm3VbN7cR5tYw2Ae\nmodel_list: [\n",
  );
  await expect(playground.problems).toContainText("gateway-unreadable");
  await playground.button("Share").click();
  await expect(page.getByText("a credential in litellm.yaml")).toBeVisible();
});

test("a draft has room for the edits of a large folder, and says what it lacks", async ({
  playground,
  page,
}) => {
  const film = randomBytes(5 << 20);
  await playground.visit();
  await playground.drop(write({ ...dropInsExample, "film.mp4": film }));
  await expect(playground.tab("pair.toml")).toBeVisible();
  await playground.append("# mine");
  const downloaded = await playground.downloadedFiles("latin1");
  expect(downloaded["given/film.mp4"] === film.toString("latin1")).toBe(true);
  await playground.reload();
  expect(await playground.downloaded()).toContain("# mine");
  await expect(page.getByText("The archive lacks")).toContainText("given/film.mp4");
});

test("a picked folder and an archive open too", async ({ playground, page }) => {
  await playground.visit();
  const chooser = page.waitForEvent("filechooser");
  await playground.menu.focus();
  await page.keyboard.press("End");
  await (await chooser).setFiles(write(dropInsExample));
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

test("an edit of an archive with ./ paths outlives a reload", async ({ playground }) => {
  const bytes = Object.entries(dropInsExample).map(([path, text]) => [
    `./${path}`,
    Buffer.from(text),
  ]);
  await playground.visit();
  await playground.open({ "config.zip": Buffer.from(zipSync(Object.fromEntries(bytes))) });
  await expect(playground.tab("pair.toml")).toBeVisible();
  await playground.append("# mine");
  await playground.reload();
  const edited = `${dropInsExample["harness.toml"]}# mine`;
  expect(await playground.downloadedFiles()).toEqual({ ...dropInsExample, "harness.toml": edited });
});

test("an old link's drop-ins go where its main file has them", async ({ playground }) => {
  const [main, dropIn] = ['[server]\nharness_d = "a/b"\n', '[harness.c]\nharness = "pi"\n'];
  await playground.visit(linkTo({ "harness.toml": main, "c.toml": dropIn }));
  expect(await playground.downloadedFiles()).toEqual({
    "harness.toml": main,
    "a/b/c.toml": dropIn,
  });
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
  config[other] = example(`chezmoi/${other}`);
  await drop(playground, config);
  await expect(playground.tab("notes.toml.tmpl")).toBeVisible();
  await expect(playground.verdict).toHaveText("No problems");
  expect(await playground.downloadedFiles()).toEqual(config);
});
