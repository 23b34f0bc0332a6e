// Random folders, read by the page and by the command line. RANDOM_SEED chooses others.
import { zipSync } from "fflate";
import {
  example,
  expect,
  type Files,
  type Playground,
  pinLsp,
  random,
  test,
  write,
} from "./playground";

const seed = Number(process.env.RANDOM_SEED ?? 1);
const trees = 12;
const { below, choose } = random(seed);

const latin1 = (text: string) => Buffer.from(text, "latin1");
const harness = (name: string, more = "") => `[harness.${name}]\nharness = "codex"\n${more}`;

const dropInFolders = [
  "harness.d",
  "./harness.d/",
  "harnes.d",
  "jobs/all",
  "../shared",
  ".",
  "~/.config/harness/harness.d",
];
const extras: Files = {
  "harness.d/": "",
  "harness.d/a.toml": harness("a"),
  "harness.d/harness.toml": harness("named", "enabeld = true\n"),
  "harness.d/zwölf #2.toml": `\ufeff${harness("main")}`.replaceAll("\n", "\r\n"),
  "harness.d/latin.toml": latin1(harness("latin", "# café\n")),
  "harness.d/old.toml.bak": harness("main"),
  "harness.d/deeper/b.toml": harness("main"),
  "jobs/all/c.toml.tmpl": harness("c", 'workdri = "{{ .dir }}"\n'),
  "retired.toml": harness("main", 'prompt_file = "prompts/job.md"\n'),
  "prompts/job.md": "Go.\n",
  "Cargo.toml": latin1('[package]\nname = "café"\n'),
  "logo.png": latin1("\x89PNG\0\xff"),
  "vendor/harness.toml": harness("vendored", "bogus = 1\n"),
  "empty/": "",
};
const outside: Files = {
  "shared/d.toml": harness("main"),
  "pin-lsp.toml": "[policy]\npinned = true\n",
  "other/harness.toml": example("opening/harness.toml"),
};

function randomTree(): Files {
  const some = (files: Files) => Object.entries(files).filter(() => below(5) < 2);
  const folder = choose(["harness", "my agents", "dots/.config/harness"]);
  const main = `[server]\nharness_d = "${choose(dropInFolders)}"\n${harness("main")}`;
  const files: Files = { [`${folder}/harness.toml`]: main, ...Object.fromEntries(some(outside)) };
  for (const [path, content] of some(extras)) files[`${folder}/${path}`] = content;
  // A folder that holds something is not listed.
  const dropIns = `${folder}/harness.d/`;
  if (Object.keys(files).some((path) => path !== dropIns && path.startsWith(dropIns)))
    delete files[dropIns];
  return files;
}

/** How each tool spells a path in an archive, and whether it lists the folders too. */
const archivers: Record<string, { spell(path: string): string; listsFolders: boolean }> = {
  zip: { spell: (path) => path, listsFolders: true },
  bsdtar: { spell: (path) => `./${path}`, listsFolders: true },
  windows: { spell: (path) => path.replaceAll("/", "\\"), listsFolders: false },
};

function archive(files: Files, tool: string): Buffer {
  const { spell, listsFolders } = archivers[tool] as (typeof archivers)[string];
  const entries = new Map<string, Uint8Array>(tool === "bsdtar" ? [["./", Buffer.of()]] : []);
  for (const [path, content] of Object.entries(files)) {
    for (const { index } of listsFolders ? path.matchAll(/\//g) : [])
      entries.set(spell(path.slice(0, index + 1)), Buffer.of());
    entries.set(spell(path), Buffer.from(content));
  }
  return Buffer.from(zipSync(Object.fromEntries(entries)));
}

/** Each as "path:line code". */
async function problemsOnPage(playground: Playground, top: string): Promise<string[]> {
  await playground.settled();
  const rows = await playground.problems
    .locator(".problem")
    .evaluateAll((all) =>
      all.map((row) => [
        row.getAttribute("data-place"),
        row.querySelector(".problem-place :last-child")?.textContent,
      ]),
    );
  return rows
    .map(([place, code]) => {
      const [, uri = "", line] = /^file:\/\/\/open\/folder\/(.*):(\d+)$/.exec(place ?? "") ?? [];
      return `${decodeURIComponent(uri).slice(top.length)}:${Number(line) + 1} ${code}`;
    })
    .sort();
}

function problemsOfCheck(folder: string): string[] {
  const found: { file: string; line: number; code: string }[] = pinLsp(["check", "."], folder);
  return found.map(({ file, line, code }) => `${file}:${line} ${code}`).sort();
}

test(`a folder has the command line's problems, and comes back as it lay (seed ${seed})`, async ({
  playground,
}) => {
  test.slow();
  await playground.visit();
  for (let round = 0; round < trees; round++) {
    const files = randomTree();
    const name = `tree-${round}`;
    const folder = write(files, name);
    const way = ["drop", ...Object.keys(archivers)][round % 4] as string;
    const top = way === "drop" ? `${name}/` : "";
    const before = await playground.menu.inputValue();
    if (way === "drop") await playground.drop(folder);
    else await playground.open({ "config.zip": archive(files, way) });
    await expect(playground.menu).not.toHaveValue(before);
    // What is stored must be as good as what was opened.
    if (round >= trees - 4) await playground.reload();

    const about = `${way}: ${JSON.stringify(files[Object.keys(files)[0] ?? ""])} ${Object.keys(files)}`;
    await expect
      .poll(() => problemsOnPage(playground, top), about)
      .toEqual(problemsOfCheck(folder));
    const bytes = Object.entries(files).map(([path, content]) => [
      top + path,
      Buffer.from(content).toString("latin1"),
    ]);
    expect(await playground.downloadedFiles("latin1"), about).toEqual(Object.fromEntries(bytes));
  }
});
