import { isJsonObject } from '@bridle/flow';
import {
  acceptCompletion,
  type CompletionContext,
  type CompletionResult,
  closeCompletion,
} from '@codemirror/autocomplete';
import { javascriptLanguage, localCompletionSource } from '@codemirror/lang-javascript';
import { syntaxTree } from '@codemirror/language';
import type { Extension } from '@codemirror/state';
import { EditorView, keymap, tooltips, ViewPlugin } from '@codemirror/view';
import { useImperativeHandle, useRef, useState } from 'react';
import { REFERENCE_TYPE, useNodeData } from '../data/data-context.tsx';
import { useSetting } from '../use-setting.ts';
import { completionsAfter } from './completion.ts';
import { variableFor, variablesOf } from './variables.ts';

const takesNoCompletion = /String$|Comment$|RegExp|Definition$/;

/** A dialog hears Escape before the editor does, and would close with the list of completions. */
const escapeClosesList = ViewPlugin.define((view) => {
  const onKey = (event: KeyboardEvent): void => {
    if (event.key === 'Escape' && closeCompletion(view)) event.stopPropagation();
  };
  window.addEventListener('keydown', onKey, true);
  return { destroy: () => window.removeEventListener('keydown', onKey, true) };
});

/** JavaScript for the panel's node: it completes from the node's data, and takes a field that is picked or dropped. */
export function useLanguage(onRun: () => void): Extension {
  const { roots, target } = useNodeData();
  const [setting, setGiven] = useSetting(['with']);
  const given = isJsonObject(setting) ? setting : {};
  const focused = useRef<EditorView>(undefined);

  function complete({ state, pos, explicit }: CompletionContext): CompletionResult | null {
    if (takesNoCompletion.test(syntaxTree(state).resolveInner(pos, -1).name)) return null;
    const text = state.sliceDoc(0, pos);
    const { typed, options } = completionsAfter(text, variablesOf(given, roots));
    const isAsked = explicit || typed > 0 || /(?<!\.)\.$/.test(text.slice(-2));
    return isAsked ? { from: pos - typed, options, validFor: /^[\p{L}\d_$]*$/u } : null;
  }

  function insert(reference: string): void {
    const name = variableFor(reference, given);
    setGiven({ ...given, [name]: `{{ ${reference} }}` });
    focused.current?.dispatch(focused.current.state.replaceSelection(name));
    focused.current?.focus();
  }

  // The editor is made once, and calls the latest of these.
  const inserter = useRef<typeof insert>(null);
  const latest = useRef<{ complete: typeof complete; onRun(): void }>(null);
  useImperativeHandle(inserter, () => insert);
  useImperativeHandle(latest, () => ({ complete, onRun }));

  const [language] = useState(() => [
    javascriptLanguage,
    javascriptLanguage.data.of({ autocomplete: localCompletionSource }),
    javascriptLanguage.data.of({
      autocomplete: (context: CompletionContext) => latest.current?.complete(context) ?? null,
    }),
    EditorView.lineWrapping,
    escapeClosesList,
    tooltips({ position: 'fixed' }),
    keymap.of([
      { key: 'Tab', run: acceptCompletion },
      {
        key: 'Mod-Enter',
        stopPropagation: true,
        run() {
          latest.current?.onRun();
          return true;
        },
      },
    ]),
    EditorView.domEventHandlers({
      focus(_event, view) {
        focused.current = view;
        target.current = inserter;
      },
      dragover: ({ dataTransfer }) => dataTransfer?.types.includes(REFERENCE_TYPE),
      drop({ dataTransfer, clientX: x, clientY: y }, view) {
        const reference = dataTransfer?.getData(REFERENCE_TYPE);
        if (!reference) return false;
        focused.current = view;
        view.dispatch({ selection: { anchor: view.posAtCoords({ x, y }, false) } });
        inserter.current?.(reference);
        return true;
      },
    }),
  ]);
  return language;
}
