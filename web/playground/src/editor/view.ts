import { defaultKeymap } from "@codemirror/commands";
import { bracketMatching, syntaxHighlighting } from "@codemirror/language";
import { linter, lintGutter } from "@codemirror/lint";
import { hoverTooltips } from "@codemirror/lsp-client";
import { searchKeymap } from "@codemirror/search";
import type { Extension } from "@codemirror/state";
import {
  activateHover,
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  keymap,
  lineNumbers,
  placeholder,
  tooltips,
} from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { isTemplateName, isYamlName } from "../config/paths";
import { keepByteOrderMark, startOfText } from "./byte-order-mark";
import { serverCompletion } from "./completion";
import { keepCursorInView } from "./cursor-in-view";
import { recordEdits } from "./history";
import { toml, tomlTemplate } from "./language";
import { keepLineEndings } from "./line-endings";
import { trackPlaces } from "./places";
import { literalTyping } from "./typing";

function hoverAtCursor(view: EditorView): boolean {
  activateHover(view, view.state.selection.main.head, 1, {
    until: ({ docChanged, selection }) => docChanged || selection !== undefined,
  });
  return true;
}

function insetWindow() {
  const margin = 8;
  const { clientWidth, clientHeight } = document.documentElement;
  return { top: margin, left: margin, right: clientWidth - margin, bottom: clientHeight - margin };
}

const keys = keymap.of([{ key: "Mod-i", run: hoverAtCursor }, ...defaultKeymap, ...searchKeymap]);

// Dictation and a phone's keyboard can insert several lines at once. If Chromium does that in a
// scrolled editor, the first line break in view is lost.
const insertLines = EditorView.domEventHandlers({
  beforeinput(event, view) {
    if (event.inputType !== "insertText" || !event.data?.includes("\n")) return false;
    // The editor may not have heard of the latest selection yet.
    const selection = getSelection();
    if (!selection?.rangeCount || !event.cancelable) return false;
    const target = selection.getRangeAt(0);
    const from = view.posAtDOM(target.startContainer, target.startOffset);
    const to = view.posAtDOM(target.endContainer, target.endOffset);
    const insert = view.state.toText(event.data);
    view.dispatch({
      changes: { from, to, insert },
      selection: { anchor: from + insert.length },
      userEvent: "input",
      scrollIntoView: true,
    });
    return true;
  },
});

const common = [
  syntaxHighlighting(classHighlighter),
  lintGutter({ tooltipFilter: () => [] }),
  lineNumbers(),
  highlightActiveLine(),
  highlightActiveLineGutter(),
  EditorView.lineWrapping,
  tooltips({ tooltipSpace: insetWindow }),
  placeholder("Type or paste a config, or drop a file here."),
  keepCursorInView,
  recordEdits(),
  trackPlaces(),
  bracketMatching(),
  literalTyping(),
  insertLines,
  keepByteOrderMark(),
  serverCompletion(),
  // In this order, a tooltip has the problem above the explanation.
  linter(null),
  hoverTooltips(),
  keys,
  // The page opens dropped files; the editor would paste them in.
  EditorView.domEventHandlers({ drop: (event) => Boolean(event.dataTransfer?.files.length) }),
];

export function createView(text: string, extensions: Extension): EditorView {
  return new EditorView({
    doc: text,
    selection: { anchor: startOfText(text) },
    extensions: [common, keepLineEndings(text), extensions],
  });
}

/** What an editor takes from the name of its file. */
export function named(name: string): Extension {
  const language = isTemplateName(name) ? tomlTemplate : toml;
  return [
    isYamlName(name) ? [] : language,
    EditorView.contentAttributes.of({ "aria-label": name, tabindex: "0" }),
  ];
}
