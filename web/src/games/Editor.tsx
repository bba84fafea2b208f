import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import type { Text } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";

import type { Refusal } from "../engine/protocol";

/** For colours alone. The engine is what reads the rules. */
const TOKENS: [RegExp, string | null][] = [
  [/^#.*/, "comment"],
  [/^(->|→|(where|for|in|if|misere|draws)\b)/, "keyword"],
  [/^\d[\d_e]*/, "number"],
  [/^(\w+|.)/, null],
];

const language = StreamLanguage.define({
  token: (stream) => TOKENS.find(([pattern]) => stream.match(pattern))?.[1] ?? null,
  languageData: { commentTokens: { line: "#" } },
});

interface Props {
  text: string;
  /** It must keep its meaning from one render to the next. */
  onInput: (text: string) => void;
  fault: Refusal | undefined;
}

export function Editor({ text, onInput, fault }: Props) {
  const parent = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(undefined);

  useLayoutEffect(() => {
    const editor = new EditorView({
      parent: parent.current ?? document.body,
      extensions: [
        language,
        syntaxHighlighting(classHighlighter),
        lineNumbers(),
        history(),
        keymap.of([...defaultKeymap, ...historyKeymap]),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ "aria-label": "Rules" }),
        EditorView.updateListener.of(({ docChanged, transactions, state }) => {
          if (docChanged && !transactions.some((it) => it.isUserEvent("address"))) {
            onInput(state.doc.toString());
          }
        }),
      ],
    });
    view.current = editor;
    return () => editor.destroy();
  }, [onInput]);

  // Any later, and this would put back the text from before the next key.
  useLayoutEffect(() => {
    const doc = view.current?.state.doc;
    if (doc && doc.toString() !== text) {
      view.current?.dispatch({ changes: { from: 0, to: doc.length, insert: text }, userEvent: "address" });
    }
  }, [text]);

  useEffect(() => {
    const editor = view.current;
    editor?.dispatch(setDiagnostics(editor.state, underlines(editor.state.doc, fault)));
  }, [fault]);

  return <div class="editor" ref={parent} />;
}

function underlines(doc: Text, fault: Refusal | undefined): Diagnostic[] {
  if (!fault?.place) {
    return [];
  }
  const [number = 1, column = 1, width = 1] = fault.place.map(Number);
  const line = doc.line(Math.min(number, doc.lines));
  // The engine counts characters, and the editor UTF-16 units.
  const offset = (count: number) => line.from + Array.from(line.text).slice(0, count).join("").length;
  const message = fault.message.split("\n")[0] ?? "";
  return [{ from: offset(column - 1), to: offset(column - 1 + width), severity: "error", message }];
}
