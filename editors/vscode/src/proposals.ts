// VS Code gives Enter and Tab to the selected proposal. Its settings for that go by language, and a
// config may be in another extension's, so the proposals themselves are adjusted here.
import {
  type CompletionItem,
  commands,
  type Position,
  Range,
  type TextDocument,
  type TextDocumentChangeEvent,
  window,
  workspace,
} from "vscode";
import {
  type BaseLanguageClient,
  type CompletionMiddleware,
  CompletionRequest,
} from "vscode-languageclient";
import { isInOwnLanguage } from "./documents";

const letterOrDigit = /[\p{L}\p{N}]/u;

/** Whether the request under way comes from `proposeInString`, and so not from the user. */
let isProposingInString = false;
/** The labels of the list that VS Code got last. */
let listed = new Set<string>();

export const provideCompletionItem: CompletionMiddleware["provideCompletionItem"] = async (
  document,
  position,
  context,
  token,
  next,
) => {
  // Typing may go on before the answer comes.
  const wouldSelectUnasked = isProposingInString;
  const line = document.lineAt(position).text;
  const items = itemsOf(await next(document, position, context, token));
  const kept = items.filter((item) => !wouldSelectUnasked || isPartlyTyped(item, line, position));
  for (const item of kept) hideOnceTyped(item, line);
  listed = new Set(kept.map(({ label }) => (typeof label === "string" ? label : label.label)));
  // Never marked incomplete: until each answer came, Enter would take a row of the old list.
  return kept;
};

function itemsOf<Item>(answer: Item[] | { items: Item[] } | null | undefined): Item[] {
  return Array.isArray(answer) ? answer : (answer?.items ?? []);
}

function isPartlyTyped({ range }: CompletionItem, line: string, cursor: Position): boolean {
  if (!(range instanceof Range)) return false;
  return letterOrDigit.test(line.slice(range.start.character, cursor.character));
}

/**
 * After a value such as `true` is typed in full, Enter must start a line. VS Code filters a list
 * without asking again, so the proposal leaves it by not matching its own last letter.
 */
function hideOnceTyped(item: CompletionItem, line: string): void {
  const { insertText, range } = item;
  if (typeof insertText !== "string" || !(range instanceof Range)) return;
  const restOfLine = line.slice(range.end.character);
  const isOnlyItself = insertText === (item.filterText ?? item.label);
  if (isOnlyItself && !item.additionalTextEdits && /^\s*(#|$)/.test(restOfLine)) {
    item.filterText = insertText.slice(0, -1);
  }
}

/**
 * Follows a letter that is typed in a string. It opens the list, which VS Code does not do in other
 * languages. It also renews a list that lacks the name now typed in full, such as a forbidden model.
 */
export async function proposeInString(
  client: BaseLanguageClient,
  { document, contentChanges, reason }: TextDocumentChangeEvent,
): Promise<void> {
  const [change] = contentChanges;
  const isTyped = reason === undefined && document === window.activeTextEditor?.document;
  if (!isTyped || change?.text.length !== 1 || !letterOrDigit.test(change.text)) return;
  const cursor = change.range.start.translate(0, 1);
  if (!/["']/.test(document.getText(new Range(cursor.with({ character: 0 }), cursor)))) return;

  const { version } = document;
  const params = client.code2ProtocolConverter.asTextDocumentPositionParams(document, cursor);
  const [first] = itemsOf(await client.sendRequest(CompletionRequest.type, params));
  // Where the server has nothing, as in a prompt, VS Code would offer the file's words instead.
  if (!first || document.version !== version) return;
  const lacksTyped = first.preselect && !listed.has(first.label);
  if (lacksTyped) await commands.executeCommand("hideSuggestWidget");
  const isWanted = lacksTyped || !isInOwnLanguage(document);
  if (isWanted && !hasOwnSuggestionSetting(document)) await openList();
}

async function openList(): Promise<void> {
  isProposingInString = true;
  try {
    await commands.executeCommand("editor.action.triggerSuggest", { auto: true });
  } finally {
    isProposingInString = false;
  }
}

function hasOwnSuggestionSetting(document: TextDocument): boolean {
  const setting = workspace.getConfiguration("editor", document).inspect("quickSuggestions");
  return [
    setting?.globalValue,
    setting?.workspaceValue,
    setting?.globalLanguageValue,
    setting?.workspaceLanguageValue,
  ].some((value) => value !== undefined);
}
