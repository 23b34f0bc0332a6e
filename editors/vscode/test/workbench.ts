import { readFileSync } from "node:fs";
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
  readonly cursor: Locator;
  readonly log: Locator;
  /** The rows of a quick pick. */
  readonly choices: Locator;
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
    this.cursor = page.locator('[id="status.editor.selection"]');
    this.log = page.locator(".output-view .view-lines");
    this.choices = page.locator(".quick-input-list .monaco-list-row:visible");
    this.action = page.locator(".action-widget .monaco-list-row.focused");
  }

  path(name: string): string {
    return join(this.folder, name);
  }

  saved(name: string): string {
    return readFileSync(this.path(name), "utf8");
  }

  write(files: Files): void {
    writeFiles(this.folder, files);
  }

  /** Writes the files, and opens a window on the first, with their folder or with none. */
  async start(files: Files, { withFolder = true } = {}): Promise<void> {
    this.write(files);
    const first = this.path(Object.keys(files)[0] ?? "");
    const query = new URLSearchParams(withFolder ? { folder: this.folder } : { ew: "true" });
    query.set(
      "payload",
      JSON.stringify([["openFile", `vscode-remote://${new URL(this.url).host}${first}`]]),
    );
    await this.page.goto(`${this.url}/?${query}`);
    await this.page.locator(".editor-instance .monaco-editor").click();
  }

  /** Writes the files, and opens a window on their folder with no file open. */
  async startInFolder(files: Files): Promise<void> {
    this.write(files);
    await this.page.goto(`${this.url}/?${new URLSearchParams({ folder: this.folder })}`);
    await expect(this.page.locator(".explorer-item").first()).toBeVisible();
  }

  /** The lines of the editor, of which all must be in view. */
  lines(): Promise<string[]> {
    return this.text.locator(".view-line").evaluateAll((lines) =>
      lines
        .toSorted((a, b) => a.getBoundingClientRect().top - b.getBoundingClientRect().top)
        .map((line) => {
          const copy = line.cloneNode(true) as Element;
          for (const hint of copy.querySelectorAll('[class*="dyn-rule"]')) hint.remove();
          return (copy.textContent ?? "").replaceAll("\u00a0", " ");
        }),
    );
  }

  async open(path: string): Promise<void> {
    const editor = this.page.locator(`.editor-instance [data-uri$="/fleet/${path}"]`);
    // For a moment, the list may still show a recent file of the same name.
    await expect(async () => {
      if (await this.choices.count()) await this.page.keyboard.press("Escape");
      await this.page.keyboard.press("Control+p");
      await this.page.locator(".quick-input-box input").fill(this.path(path));
      await expect(this.choices).toHaveCount(1, { timeout: 10_000 });
      await this.pick(basename(path));
      await expect(editor).toBeVisible({ timeout: 10_000 });
    }).toPass({ timeout: 60_000 });
  }

  async command(title: string): Promise<void> {
    // An open palette does not learn of an extension's commands as that starts.
    await expect(async () => {
      if (await this.choices.count()) await this.page.keyboard.press("Escape");
      await this.page.keyboard.press("F1");
      await this.page.locator(".quick-input-box input").fill(`>${title}`);
      await expect(this.choices.filter({ hasText: title })).not.toHaveCount(0, { timeout: 3000 });
    }).toPass({ timeout: 30_000 });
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
    await expect(this.cursor).toContainText(`Ln ${line}, Col ${column}`);
  }

  /** Presses keys until their effect shows, since a redraw can dismiss a pop-up. */
  async pressUntil(keys: string[], popUp: Locator, text: string | RegExp): Promise<void> {
    await expect(async () => {
      for (const key of ["Escape", ...keys]) await this.page.keyboard.press(key);
      await expect(popUp.filter({ hasText: text })).not.toHaveCount(0, { timeout: 5000 });
    }).toPass({ timeout: 30_000 });
  }

  /** Presses the keys with no pause, after the moment that VS Code takes to colour the line above. */
  async typeLine(line: string): Promise<void> {
    if (/["'[{]/.test(line)) await this.page.waitForTimeout(60);
    const keys = [...line].map((key) => (key === "\n" ? "Enter" : key));
    await Promise.all(keys.map((key) => this.page.keyboard.down(key)));
  }

  /** VS Code closes a quote only once it has coloured the lines above, and gives no sign of that. */
  async typeUntilQuoted(text: string): Promise<void> {
    await this.page.keyboard.type(`${text}"`);
    await this.pressUntil(["Backspace", '"'], this.text, '""');
  }

  /** Playwright holds the focus on every page, so the page is told that it went and came back. */
  async leaveAndReturn(): Promise<void> {
    await this.page.evaluate(async () => {
      for (const type of ["blur", "focus"]) {
        document.hasFocus = () => type === "focus";
        window.dispatchEvent(new FocusEvent(type));
        await new Promise((resolve) => setTimeout(resolve, 100));
      }
    });
  }

  /**
   * A new window sets up its last parts when it is idle. One of them runs on a save. Others have an
   * open list of proposals asked for again, and until the answer comes, Enter takes a row of the old.
   */
  async waitUntilSetUp(): Promise<void> {
    await this.page.waitForFunction(
      () => performance.getEntriesByName("code/didCreateWorkbenchContributions/4").length > 0,
    );
  }

  showHover(text: string | RegExp): Promise<void> {
    return this.pressUntil(["Control+k", "Control+i"], this.hover, text);
  }

  /**
   * Returns once the server has answered all that typing asked of it. It answers in order, and a
   * hover by the mouse, here over the first header, leaves a list of proposals open.
   */
  async waitForServer(): Promise<void> {
    await expect(async () => {
      await this.page.mouse.move(0, 0);
      await expect(this.hover).toHaveCount(0);
      await this.text.hover({ position: { x: 30, y: 8 } });
      await expect(this.hover).toContainText(/checked as/i, { timeout: 5000 });
    }).toPass();
  }

  async quickFix(title: string): Promise<void> {
    await this.pressUntil(["Control+."], this.action, title);
    await this.page.keyboard.press("Enter");
  }

  /** Renames the name at the cursor, and calls `meanwhile` just before it confirms. */
  async rename(name: string, meanwhile = () => {}): Promise<void> {
    await this.page.keyboard.press("F2");
    await this.page.locator(".rename-box input").fill(name);
    meanwhile();
    await this.page.keyboard.press("Enter");
  }

  /** VS Code drops the request if it comes as the extension starts, so it is repeated. */
  async showLog(): Promise<void> {
    await expect(async () => {
      await this.command("pin-lsp: Show the Server's Log");
      await expect(this.log).toBeVisible({ timeout: 2000 });
    }).toPass();
  }

  /** The colour of the first piece of text that has these words. */
  colourOf(words: string): Promise<string> {
    const piece = this.text.locator(".view-line > span > span", { hasText: words }).first();
    return piece.evaluate((span) => getComputedStyle(span).color);
  }

  /** It leaves the server's log open. */
  async restartServer(): Promise<void> {
    await this.showLog();
    await this.command("View: Clear Output");
    await expect(this.log).not.toContainText("Started");
    await this.command("pin-lsp: Restart the Server");
    await expect(this.log).toContainText(/Started\spin-lsp\s\d/);
  }

  /** It points at the status again and again, since a redraw dismisses the tooltip. */
  async expectStatusTooltip(text: string | RegExp): Promise<void> {
    await expect(async () => {
      await this.page.mouse.move(0, 0);
      await this.status.hover();
      await expect(this.page.locator(".workbench-hover")).toContainText(text, { timeout: 3000 });
    }).toPass({ timeout: 30_000 });
  }

  async expectNotification(text: string): Promise<void> {
    await this.findNotification(text);
    await this.page.locator('[id="status.notifications"]').click();
  }

  async answerNotification(text: string, button: string): Promise<void> {
    const notification = await this.findNotification(text);
    await notification.getByRole("button", { name: button }).click();
  }

  /** Looks in the notification centre, since VS Code drops toasts that come close together. */
  private async findNotification(text: string): Promise<Locator> {
    const centre = this.page.locator(".notifications-center");
    const found = centre.locator(".monaco-list-row", { hasText: text });
    // The centre closes itself when its last notification goes, as one of progress does.
    await expect(async () => {
      if (!(await centre.isVisible()))
        await this.page.locator('[id="status.notifications"]').click();
      await expect(found).toBeVisible({ timeout: 2000 });
    }).toPass({ timeout: 30_000 });
    return found;
  }

  /** Waits for the counts in the status bar. */
  async expectProblems(
    errors: number,
    { warnings = 0, infos = 0, timeout = 0 } = {},
  ): Promise<void> {
    await expect(this.page.locator('[id="status.problems"]')).toHaveText(
      new RegExp(`^\\s*${errors}\\s+${warnings}\\s*${infos || ""}\\s*$`),
      timeout ? { timeout } : {},
    );
  }
}
