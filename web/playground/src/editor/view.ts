import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import { lintGutter, nextDiagnostic, previousDiagnostic } from "@codemirror/lint";
import { hoverTooltips, jumpToDefinitionKeymap, renameKeymap } from "@codemirror/lsp-client";
import { searchKeymap } from "@codemirror/search";
import type { Extension } from "@codemirror/state";
import {
  activateHover,
  closeHoverTooltips,
  EditorView,
  hasHoverTooltips,
  highlightActiveLine,
  highlightActiveLineGutter,
  type hoverTooltip,
  keymap,
  lineNumbers,
  placeholder,
  tooltips,
} from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { keepByteOrderMark, startOfText } from "./byte-order-mark";
import { serverCompletion } from "./completion";
import { keepLineEndings } from "./line-endings";

// The library's type leaves out what its value has.
const hover = hoverTooltips() as ReturnType<typeof hoverTooltip>;

function hoverAtCursor(view: EditorView): boolean {
  activateHover(view, view.state.selection.main.head, 1, {
    tooltip: hover,
    until: ({ docChanged, selection }) => docChanged || selection !== undefined,
  });
  return true;
}

function insetWindow() {
  const margin = 8;
  const { clientWidth, clientHeight } = document.documentElement;
  return { top: margin, left: margin, right: clientWidth - margin, bottom: clientHeight - margin };
}

function closeHover(view: EditorView): boolean {
  if (!hasHoverTooltips(view.state)) return false;
  view.dispatch({ effects: closeHoverTooltips });
  return true;
}

// Tab is left to move the focus, so that the editor is no keyboard trap.
const keys = keymap.of([
  { key: "Mod-i", run: hoverAtCursor },
  { key: "Escape", run: closeHover },
  { key: "F8", run: nextDiagnostic, shift: previousDiagnostic },
  ...jumpToDefinitionKeymap,
  ...renameKeymap,
  ...closeBracketsKeymap,
  ...defaultKeymap,
  ...historyKeymap,
  ...searchKeymap,
]);

const common = [
  StreamLanguage.define(toml),
  syntaxHighlighting(classHighlighter),
  lintGutter({ tooltipFilter: () => [] }),
  lineNumbers(),
  highlightActiveLine(),
  highlightActiveLineGutter(),
  EditorView.lineWrapping,
  tooltips({ tooltipSpace: insetWindow }),
  placeholder("Type or paste a config, or drop a file here."),
  history(),
  bracketMatching(),
  closeBrackets(),
  keepByteOrderMark(),
  serverCompletion(),
  hover,
  keys,
  // The page opens dropped files; the editor would paste them in.
  EditorView.domEventHandlers({ drop: (event) => Boolean(event.dataTransfer?.files.length) }),
];

export function createView(label: string, text: string, extensions: Extension): EditorView {
  return new EditorView({
    doc: text,
    selection: { anchor: startOfText(text) },
    extensions: [
      common,
      keepLineEndings(text),
      EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
      extensions,
    ],
  });
}
