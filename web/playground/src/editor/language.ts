// Colours, and where a quote may be closed. Whether the text is right is the server's business.
import { StreamLanguage, type StringStream } from "@codemirror/language";
import { tags } from "@lezer/highlight";

interface State {
  /** The quote that will end the present string, or "". */
  quote: string;
  /** A line's header or comment, which an action may interrupt. */
  rest: "" | "atom" | "comment";
  inAction: boolean;
  /** The open brackets of a value, innermost last. */
  brackets: string;
  inValue: boolean;
}

const number = /^[+-]?(\d[\w.:+-]*|inf\b|nan\b)/;
const headerStart = /^\[+\s*[A-Za-z_][\w-]*\s*[.\]]/;

export const toml = define(false);
export const tomlTemplate = define(true);

function define(hasActions: boolean) {
  return StreamLanguage.define<State>({
    name: "toml",
    startState: () => ({ quote: "", rest: "", inAction: false, brackets: "", inValue: false }),
    token: (stream, state) => token(stream, state, hasActions),
    tokenTable: { action: tags.macroName },
    languageData: { commentTokens: { line: "#" } },
  });
}

function token(stream: StringStream, state: State, hasActions: boolean): string | null {
  if (stream.sol()) startLine(state);
  const atAction = () => hasActions && Boolean(stream.match("{{", false));
  if (state.inAction || atAction()) return action(stream, state);
  if (state.quote || opensString(stream, state)) return string(stream, state, atAction);
  if (stream.eatSpace()) return null;

  if (stream.peek() === "#") state.rest = "comment";
  else if (!state.rest && startsHeader(stream, state)) {
    state.rest = "atom";
    state.brackets = "";
  }
  if (!state.rest) return keyOrValue(stream, state);
  do stream.next();
  while (!stream.eol() && !atAction() && stream.peek() !== "#");
  return state.rest;
}

/** Only triple quotes and brackets reach past a line, so an unclosed string ends with its own. */
function startLine(state: State): void {
  if (state.inAction || state.quote.length === 3) return;
  state.quote = "";
  state.rest = "";
  state.inValue = state.brackets.endsWith("[");
}

function action(stream: StringStream, state: State): string {
  // An action goes on to the next line only in a comment, so a half-typed one colours one line.
  const isComment = state.inAction || stream.match(/^\{\{-?\s*\/\*/);
  const closed = stream.match(
    isComment ? /^.*?\*\/\s*-?\}\}/ : /^("(\\.|[^"\\])*"|`[^`]*`|[^"`])*?\}\}/,
  );
  if (!closed) stream.skipToEnd();
  state.inAction = Boolean(isComment) && !closed;
  return "action";
}

function opensString(stream: StringStream, state: State): boolean {
  if (state.rest) return false;
  const opened = stream.match(/^("""|'''|"|')/) as RegExpMatchArray | null;
  state.quote = opened?.[0] ?? "";
  return opened !== null;
}

function string(stream: StringStream, state: State, atAction: () => boolean): string {
  while (!stream.eol() && !atAction()) {
    if (stream.match(state.quote)) {
      // One or two quotes may stand right before the closing three.
      if (state.quote.length === 3) stream.eatWhile(state.quote.charAt(0));
      state.quote = "";
      break;
    }
    const isEscape = stream.next() === "\\" && state.quote.startsWith('"');
    if (isEscape) stream.next();
  }
  return "string";
}

/** A header also ends an array that was left open. */
function startsHeader(stream: StringStream, { inValue }: State): boolean {
  if (stream.peek() !== "[") return false;
  return !inValue || (stream.column() === 0 && Boolean(stream.match(headerStart, false)));
}

function keyOrValue(stream: StringStream, state: State): string | null {
  if (state.inValue && stream.match(/^(true|false)\b/)) return "atom";
  if (state.inValue && stream.match(number)) return "number";
  if (stream.eatWhile(/[\w-]/)) return state.inValue ? null : "propertyName";
  const char = stream.next();
  if (char === "[" || char === "{") state.brackets += char;
  if (char === "]" || char === "}") state.brackets = state.brackets.slice(0, -1);
  if (char === "=") state.inValue = true;
  if (char === "{" || char === ",") state.inValue = state.brackets.endsWith("[");
  return null;
}
