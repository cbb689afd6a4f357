import type { Parsed } from '@bridle/api';
import { autocompletion, closeBrackets, closeBracketsKeymap } from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap, indentWithTab } from '@codemirror/commands';
import { python } from '@codemirror/lang-python';
import { bracketMatching, indentOnInput, indentUnit } from '@codemirror/language';
import { type Diagnostic, lintGutter, setDiagnostics } from '@codemirror/lint';
import { EditorState, type Text } from '@codemirror/state';
import { EditorView, highlightActiveLine, keymap, lineNumbers } from '@codemirror/view';
import { type ReactNode, useEffect, useEffectEvent, useLayoutEffect, useRef } from 'react';
import { editorTheme } from './editor-theme.ts';

/** Something wrong on a line, counted from 1. */
export type LineFault = Parsed<'POST /api/tools/:name/check', 'response'>['faults'][number];

interface CodeEditorProps {
  value: string;
  onChange: (value: string) => void;
  faults: readonly LineFault[];
  isReadOnly: boolean;
}

const extensions = [
  python(),
  indentUnit.of('    '),
  indentOnInput(),
  history(),
  lintGutter(),
  lineNumbers(),
  highlightActiveLine(),
  bracketMatching(),
  closeBrackets(),
  autocompletion({ icons: false }),
  keymap.of([...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap, indentWithTab]),
  EditorView.contentAttributes.of({
    'aria-label': 'Source',
    'aria-description': 'Escape, then Tab, leaves the editor.',
  }),
  editorTheme,
];

function diagnostic(document: Text, { line, reason }: LineFault): Diagnostic {
  const { from, to, text } = document.line(Math.min(Math.max(line, 1), document.lines));
  return { from: Math.max(from, to - text.trimStart().length), to, severity: 'error', message: reason };
}

/** Edits Python, with faults marked on their lines. */
export function CodeEditor({ value, onChange, faults, isReadOnly }: CodeEditorProps): ReactNode {
  const host = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(undefined);
  const report = useEffectEvent((text: string) => text !== value && onChange(text));
  const currentValue = useEffectEvent(() => value);

  useLayoutEffect(() => {
    const listener = EditorView.updateListener.of(({ docChanged, state }) => docChanged && report(String(state.doc)));
    const view = new EditorView({
      parent: host.current ?? undefined,
      doc: currentValue(),
      extensions: [extensions, listener, EditorState.readOnly.of(isReadOnly)],
    });
    editor.current = view;
    return () => view.destroy();
  }, [isReadOnly]);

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
        faults.map((fault) => diagnostic(view.state.doc, fault)),
      ),
    );
  }, [faults]);

  return <div ref={host} className="min-h-0 flex-1 font-mono [font-variant-ligatures:none]" />;
}
