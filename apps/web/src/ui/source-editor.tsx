import { autocompletion, closeBrackets, closeBracketsKeymap } from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap, indentWithTab } from '@codemirror/commands';
import { bracketMatching, indentOnInput } from '@codemirror/language';
import { type Diagnostic, lintGutter, setDiagnostics } from '@codemirror/lint';
import { EditorState, type Extension, type Text } from '@codemirror/state';
import { EditorView, highlightActiveLine, keymap, lineNumbers } from '@codemirror/view';
import { type ReactNode, useEffect, useEffectEvent, useLayoutEffect, useRef } from 'react';
import { editorTheme } from './editor-theme.ts';

/** Something wrong on a line, counted from 1: in all of it, or between two offsets of the source. */
export interface SourceMark {
  line: number;
  detail: string;
  from?: number;
  to?: number;
  severity?: 'error' | 'warning';
}

interface SourceEditorProps {
  label: string;
  /** A new one makes a new editor. */
  language: Extension;
  value: string;
  onChange: (value: string) => void;
  marks: readonly SourceMark[];
  isReadOnly: boolean;
  className: string;
}

const extensions = [
  indentOnInput(),
  history(),
  lintGutter(),
  lineNumbers(),
  highlightActiveLine(),
  bracketMatching(),
  closeBrackets(),
  autocompletion({ icons: false }),
  keymap.of([...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap, indentWithTab]),
  editorTheme,
];

function diagnostic(document: Text, { line, detail, severity = 'error', ...mark }: SourceMark): Diagnostic {
  const whole = document.line(Math.min(Math.max(line, 1), document.lines));
  const { from = whole.to - whole.text.trimStart().length, to = whole.to } = mark;
  return { from: Math.min(from, whole.to), to: Math.min(to, whole.to), severity, message: detail };
}

/** Edits code, with its faults marked. Import it only from a part that is fetched on first use. */
export function SourceEditor({
  label,
  language,
  value,
  onChange,
  marks,
  isReadOnly,
  className,
}: SourceEditorProps): ReactNode {
  const host = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(undefined);
  const report = useEffectEvent((text: string) => text !== value && onChange(text));
  const currentValue = useEffectEvent(() => value);

  useLayoutEffect(() => {
    const listener = EditorView.updateListener.of(({ docChanged, state }) => docChanged && report(String(state.doc)));
    const described = { 'aria-label': label, 'aria-description': 'Escape, then Tab, leaves the editor.' };
    const view = new EditorView({
      parent: host.current ?? undefined,
      doc: currentValue(),
      extensions: [
        language,
        extensions,
        listener,
        EditorView.contentAttributes.of(described),
        EditorState.readOnly.of(isReadOnly),
      ],
    });
    editor.current = view;
    return () => view.destroy();
  }, [label, language, isReadOnly]);

  useLayoutEffect(() => {
    const view = editor.current;
    // A source that was saved through the API may end its lines otherwise, which is no edit.
    if (!view || view.state.doc.eq(view.state.toText(value))) return;
    view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: value } });
  }, [value]);

  useEffect(() => {
    const view = editor.current;
    view?.dispatch(
      setDiagnostics(
        view.state,
        marks.map((mark) => diagnostic(view.state.doc, mark)),
      ),
    );
  }, [marks]);

  return <div ref={host} className={`font-mono [font-variant-ligatures:none] ${className}`} />;
}
