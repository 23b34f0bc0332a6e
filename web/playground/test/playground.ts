import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { deflateSync } from "node:zlib";
import { test as base, expect, type Locator, type Page } from "@playwright/test";
import { unzipSync } from "fflate";

export { expect };

export function example(path: string): string {
  return readFileSync(new URL(`../../../testdata/examples/${path}`, import.meta.url), "utf8");
}

export function fixture(name: string): string {
  return readFileSync(new URL(`fixtures/${name}`, import.meta.url), "utf8");
}

/** What the command line prints. `task build` makes the program. */
export function printed(args: string[], cwd?: string): string {
  const program = fileURLToPath(new URL("../../../bin/pin-lsp", import.meta.url));
  // With no home, it finds neither an installed config nor a downloaded catalog.
  const env = { HOME: "/nonexistent" };
  const { stdout, stderr, error } = spawnSync(program, args, { cwd, env, encoding: "utf8" });
  if (error || !stdout) throw error ?? new Error(stderr);
  return stdout;
}

/** What the command line prints as JSON. */
export function pinLsp(args: string[], cwd?: string) {
  return JSON.parse(printed([...args, "--format=json"], cwd));
}

/** Seeded choices, by the Park-Miller generator. */
export function random(seed: number) {
  let state = seed;
  /** A number from 0 to below `limit`. */
  const below = (limit: number) => {
    state = (state * 48271) % 2147483647;
    return state % limit;
  };
  return { below, choose: <T>(choices: readonly T[]) => choices[below(choices.length)] as T };
}

/** Packs a link as docs/playground.md describes it, without the page's own code. */
export function pack(json: string, version = 1): string {
  return `#v${version}.${deflateSync(json).toString("base64url")}`;
}

export function linkTo(files: Record<string, string>, scope = "auto"): string {
  return pack(
    JSON.stringify({
      scope,
      files: Object.entries(files).map(([name, text]) => ({ name, text })),
    }),
  );
}

/** Files by path. A path that ends in "/" is an empty folder. */
export type Files = Record<string, string | Buffer>;

/** Writes the files into a new folder, and returns its path. */
export function write(files: Files, name = "given"): string {
  const folder = test.info().outputPath(name);
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(path.endsWith("/") ? join(folder, path) : dirname(join(folder, path)), {
      recursive: true,
    });
    if (!path.endsWith("/")) writeFileSync(join(folder, path), content);
  }
  return folder;
}

/** The page, in the terms of someone who uses it. */
export class Playground {
  constructor(readonly page: Page) {}

  get editor() {
    return this.page.getByRole("region", { name: "Editor" }).locator(".cm-content");
  }
  get inspector() {
    return this.page.getByRole("region", { name: "Inspector" });
  }
  get problems() {
    return this.page.getByRole("region", { name: "Problems" });
  }
  get verdict() {
    return this.problems.getByRole("status");
  }
  get menu() {
    return this.page.getByRole("combobox", { name: "Config" });
  }
  get dialog() {
    return this.page.getByRole("dialog");
  }
  get alert() {
    return this.page.getByRole("alert");
  }
  get fileTabs() {
    return this.page.getByRole("tablist", { name: "Files" }).getByRole("tab");
  }
  get tooltip() {
    return this.page.locator(".cm-tooltip-hover");
  }

  /** The proposal that Enter would take. */
  get proposal() {
    return this.page.getByRole("listbox").getByRole("option", { selected: true });
  }

  button(name: string) {
    return this.page.getByRole("button", { name, exact: true });
  }
  tab(name: string) {
    return this.page.getByRole("tab", { name });
  }
  line(text: string) {
    return this.editor.locator(".cm-line", { hasText: text }).first();
  }

  async visit(address = "") {
    await this.page.goto(address);
    await this.started();
  }

  async reload() {
    await this.page.reload();
    await this.started();
  }

  async started() {
    await expect(this.verdict).not.toContainText("Starting");
  }

  /** Waits until the problems, the inspector and the proposals are those of the present text. */
  async settled() {
    await expect(this.page.locator("[aria-busy=true], [data-completing]")).toHaveCount(0);
  }

  visitText(text: string) {
    return this.visit(linkTo({ "harness.toml": text }));
  }

  async append(text: string) {
    await this.editor.press("ControlOrMeta+End");
    await this.page.keyboard.insertText(text);
  }

  /** A double click that is slow enough for the page to change between its two clicks. */
  async clickTwice(control: Locator) {
    await control.click();
    await this.settled();
    await this.page.mouse.down({ clickCount: 2 });
    await this.page.mouse.up({ clickCount: 2 });
  }

  async open(files: Files, button = "Open") {
    const chooser = this.page.waitForEvent("filechooser");
    await this.button(button).click();
    const picked = Object.entries(files).map(([name, bytes]) => ({
      name,
      mimeType: "",
      buffer: Buffer.from(bytes),
    }));
    await (await chooser).setFiles(picked);
  }

  /** Drops real files and folders, which a script in the page cannot make. */
  async drop(...paths: string[]) {
    const browser = await this.page.context().newCDPSession(this.page);
    const data = { items: [], files: paths, dragOperationsMask: 1 };
    for (const type of ["dragEnter", "dragOver", "drop"] as const)
      await browser.send("Input.dispatchDragEvent", { type, x: 400, y: 300, data });
  }

  /** The files that Download gives, by path. In latin1, each letter is one byte. */
  async downloadedFiles(
    encoding: "utf8" | "latin1" = "utf8",
    button = "Download",
  ): Promise<Record<string, string>> {
    const started = this.page.waitForEvent("download");
    await this.button(button).click();
    const download = await started;
    const [name, bytes] = [download.suggestedFilename(), readFileSync(await download.path())];
    const files = name.endsWith(".zip") ? unzipSync(bytes) : { [name]: bytes };
    return Object.fromEntries(
      Object.entries(files).map(([path, content]) => [
        path,
        Buffer.from(content).toString(encoding),
      ]),
    );
  }

  /** The bytes of the file on show, as Download gives them. */
  async downloaded() {
    const files = Object.entries(await this.downloadedFiles());
    const shown = await this.editor.getAttribute("aria-label");
    return (
      files.find(([path]) => files.length === 1 || `/${path}`.endsWith(`/${shown}`))?.[1] ?? ""
    );
  }

  async sharedLink() {
    await this.button("Share").click();
    const link = await this.dialog.getByLabel("Link").inputValue();
    await this.button("Close").click();
    return link;
  }

  async openDraft(title: string) {
    const option = this.menu.getByRole("option", { name: `Draft: ${title}` });
    await this.menu.selectOption(await option.getAttribute("value"));
  }
}

/** Every test also fails on an uncaught error, and on a request to another origin. */
export const test = base.extend<{ playground: Playground }>({
  playground: async ({ page, baseURL }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => {
      if (!error.message.includes("staged crash")) faults.push(error.message);
    });
    page.on("console", (message) => {
      if (message.text().includes("plugin crashed")) faults.push(message.text());
    });
    page.on("requestfinished", (request) => {
      if (request.url().startsWith("http") && !request.url().startsWith(baseURL ?? ""))
        faults.push(request.url());
    });
    await use(new Playground(page));
    expect(faults).toEqual([]);
  },
});
