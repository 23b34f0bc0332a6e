import { Disposable, languages, type TextDocument } from "vscode";
import { isInOwnLanguage, ownLanguages } from "./documents";

/**
 * VS Code filters an open list at once only while the cursor stays in one word. In a later word it
 * asks again, and in one that is a number it keeps the old list: Enter after `gpt-5.4` took
 * `gpt-5.1`. So a whole id is one word, and no word starts with a digit.
 */
const wordPattern = /[\p{L}_][\p{L}\p{N}_./:+-]*/u;

/** Tells VS Code what a word is in a config. */
export class Words {
  private readonly own = Disposable.from(...ownLanguages.map(defineWords));
  private other: { language: string; definition: Disposable } | undefined;

  /** Words go by language, so another extension's has ours only while a config is in front. */
  useIn(config: TextDocument | undefined): void {
    const language = config && !isInOwnLanguage(config) ? config.languageId : undefined;
    if (language === this.other?.language) return;
    this.other?.definition.dispose();
    this.other = language ? { language, definition: defineWords(language) } : undefined;
  }

  dispose(): void {
    this.own.dispose();
    this.other?.definition.dispose();
  }
}

function defineWords(language: string): Disposable {
  return languages.setLanguageConfiguration(language, { wordPattern });
}
