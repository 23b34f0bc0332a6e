import { basename, join } from "node:path";
import { expect, type Locator, type Page } from "@playwright/test";
import { type Files, writeFiles } from "./code-server";

/** One VS Code window, driven as a user drives it. */
export class Workbench {
  readonly status: Locator;
  readonly language: Locator;
  readonly text: Locator;
  readonly hover: Locator;
  readonly suggestions: Locator;
  /** The highlighted row of the code action menu. */
  readonly action: Locator;

  constructor(
    readonly page: Page,
    private readonly url: string,
    readonly folder: string,
  ) {
    this.status = page.locator('[id="pin-lsp.pin-lsp.status"]');
    this.language = page.locator('[id="status.editor.mode"]');
    this.text = page.locator(".editor-instance .view-lines");
    this.hover = page.locator(".editor-instance .monaco-hover:visible");
    this.suggestions = page.locator(".suggest-widget.visible");
    this.action = page.locator(".action-widget .monaco-list-row.focused");
  }

  write(files: Files): void {
    writeFiles(this.folder, files);
  }

  /** Writes the files, and opens a window on the first, with their folder or with none. */
  async start(files: Files, { withFolder = true } = {}): Promise<void> {
    this.write(files);
    const first = join(this.folder, Object.keys(files)[0] ?? "");
    const query = new URLSearchParams(withFolder ? { folder: this.folder } : { ew: "true" });
    query.set(
      "payload",
      JSON.stringify([["openFile", `vscode-remote://${new URL(this.url).host}${first}`]]),
    );
    await this.page.goto(`${this.url}/?${query}`);
    await this.page.locator(".editor-instance .monaco-editor").click();
  }

  async open(path: string): Promise<void> {
    await this.page.keyboard.press("Control+p");
    await this.page.locator(".quick-input-box input").fill(join(this.folder, path));
    await expect(this.page.locator(".quick-input-list .monaco-list-row")).toHaveCount(1);
    await this.pick(basename(path));
    await expect(this.page.locator(`.editor-instance [data-uri$="/fleet/${path}"]`)).toBeVisible();
  }

  async command(title: string): Promise<void> {
    await this.page.keyboard.press("F1");
    await this.page.locator(".quick-input-box input").fill(`>${title}`);
    await this.pick(title);
  }

  async pick(label: string): Promise<void> {
    await this.page
      .locator(".quick-input-list .label-name:visible", { hasText: label })
      .first()
      .click();
  }

  async goTo(line: number, column: number): Promise<void> {
    await this.page.keyboard.press("Control+g");
    await this.page.locator(".quick-input-box input").fill(`:${line}:${column}`);
    await this.page.keyboard.press("Enter");
    await expect(this.page.locator('[id="status.editor.selection"]')).toContainText(
      `Ln ${line}, Col ${column}`,
    );
  }

  /** Presses keys until their effect shows, since a redraw can dismiss a pop-up. */
  async pressUntil(keys: string[], popUp: Locator, text: string | RegExp): Promise<void> {
    await expect(async () => {
      for (const key of ["Escape", ...keys]) await this.page.keyboard.press(key);
      await expect(popUp.filter({ hasText: text })).not.toHaveCount(0, { timeout: 5000 });
    }).toPass({ timeout: 60_000 });
  }

  showHover(text: string | RegExp): Promise<void> {
    return this.pressUntil(["Control+k", "Control+i"], this.hover, text);
  }

  async quickFix(title: string): Promise<void> {
    await this.pressUntil(["Control+."], this.action, title);
    await this.page.keyboard.press("Enter");
  }

  /** Looks in the notification centre, since VS Code drops toasts that come close together. */
  async expectNotification(text: string): Promise<void> {
    const bell = this.page.locator('[id="status.notifications"]');
    await bell.click();
    await expect(this.page.locator(".notifications-center")).toContainText(text);
    await bell.click();
  }

  /** Waits for the counts in the status bar, where no test expects a warning. */
  async expectProblems(errors: number, { infos = 0 } = {}): Promise<void> {
    await expect(this.page.locator('[id="status.problems"]')).toHaveText(
      new RegExp(`^\\s*${errors}\\s+0\\s*${infos || ""}\\s*$`),
    );
  }
}
