import type { Parsed } from '@bridle/api';
import { python } from '@codemirror/lang-python';
import { indentUnit } from '@codemirror/language';
import { type ReactNode, useMemo } from 'react';
import { SourceEditor } from '../../../../ui/source-editor.tsx';

/** Something wrong on a line, counted from 1. */
export type LineFault = Parsed<'POST /api/tools/:name/check', 'response'>['faults'][number];

interface CodeEditorProps {
  value: string;
  onChange: (value: string) => void;
  faults: readonly LineFault[];
  isReadOnly: boolean;
}

const language = [python(), indentUnit.of('    ')];

/** Edits Python, with faults marked on their lines. */
export function CodeEditor({ faults, ...props }: CodeEditorProps): ReactNode {
  const marks = useMemo(() => faults.map(({ line, reason }) => ({ line, detail: reason })), [faults]);
  return <SourceEditor {...props} label="Source" language={language} marks={marks} className="min-h-0 flex-1" />;
}
