// CodeMirror, bundled by itself and fetched when a reader first edits.
import {
  defaultKeymap,
  history,
  historyKeymap,
  indentWithTab,
  isolateHistory,
} from "@codemirror/commands";
import { python } from "@codemirror/lang-python";
import {
  bracketMatching,
  HighlightStyle,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { tr } from "../language.js";

// live.css has the colours, for light and dark.
const colours = HighlightStyle.define([
  { tag: [tags.keyword, tags.bool, tags.null], class: "live-keyword" },
  { tag: tags.string, class: "live-string" },
  { tag: tags.number, class: "live-number" },
  { tag: tags.comment, class: "live-comment" },
  { tag: tags.function(tags.definition(tags.variableName)), class: "live-name" },
]);

// On a German keyboard, Ctrl+Alt with a key types a character, such as the backslash.
const usualKeys = defaultKeymap.filter(({ key = "" }) => !/^Mod-Alt-.$/.test(key));

/**
 * @param {Element} parent
 * @param {string} source
 * @param {{onEdit: (source: string) => void, onRun: () => void}} handlers
 */
export function mount(parent, source, { onEdit, onRun }) {
  const run = () => {
    onRun();
    return true; // the key is used up
  };
  const view = new EditorView({
    parent,
    doc: source,
    extensions: [
      keymap.of([
        ...["Shift-Enter", "Ctrl-Enter", "Meta-Enter"].map((key) => ({ key, run })),
        indentWithTab,
        ...usualKeys,
        ...historyKeymap,
      ]),
      history(),
      python(),
      indentUnit.of("    "),
      indentOnInput(),
      bracketMatching(),
      lineNumbers(),
      syntaxHighlighting(colours),
      EditorView.contentAttributes.of({
        "aria-label": tr(
          "Python-Code. Umschalt+Eingabe führt ihn aus; Escape und dann Tab verlässt das Feld.",
        ),
      }),
      EditorView.updateListener.of(({ docChanged, state }) => {
        if (docChanged) onEdit(state.doc.toString());
      }),
    ],
  });
  // Sphinx takes "/" and the arrow keys for its shortcuts, except in the fields that it knows.
  view.dom.addEventListener("keydown", (event) => event.stopPropagation());
  return {
    /** As one step that Ctrl+Z takes back. @param {string} insert */
    replace: (insert) =>
      view.dispatch({
        changes: { from: 0, to: view.state.doc.length, insert },
        annotations: isolateHistory.of("full"),
      }),
    /** @param {number} offset */
    focus(offset) {
      view.dispatch({ selection: { anchor: Math.min(offset, view.state.doc.length) } });
      view.focus();
    },
  };
}
