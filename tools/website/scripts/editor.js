// CodeMirror, set up for a few lines of Python.
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { python } from "@codemirror/lang-python";
import { bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

export function makeEditor({ code, label, describedBy, onChange, onCheck }) {
  const check = () => (onCheck(), true);
  const keys = ["Mod-Enter", "Shift-Enter"].map((key) => ({ key, run: check }));
  const view = new EditorView({
    doc: code,
    extensions: [
      keymap.of([...keys, ...defaultKeymap, ...historyKeymap, indentWithTab]),
      [history(), lineNumbers(), indentOnInput(), bracketMatching(), EditorView.lineWrapping],
      [python(), indentUnit.of("    "), syntaxHighlighting(classHighlighter)],
      EditorView.contentAttributes.of({ "aria-label": label, "aria-describedby": describedBy }),
      EditorView.updateListener.of((update) => update.docChanged && onChange()),
    ],
  });
  return {
    dom: view.dom,
    get code() {
      return view.state.doc.toString();
    },
    set code(insert) {
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert } });
    },
  };
}
