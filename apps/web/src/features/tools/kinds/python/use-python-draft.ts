import type { ToolDetail } from '@bridle/api';
import { limits, type PythonSource, type PythonTool, toolNameFault } from '@bridle/flow';
import { useState } from 'react';
import { useTools } from '../../use-tools.ts';

/** What is in the editor. The timeout is text, as it was typed. */
interface Fields {
  source: string;
  timeout: string;
  effect: PythonSource['effect'];
}

export interface PythonDraft extends Fields {
  name: string;
  nameFault: string | undefined;
  timeoutFault: string | undefined;
  /** The fields, as the server takes them. */
  written: PythonSource;
  /** The version that the edits started from: 0 for a new tool. */
  base: number;
  isChanged: boolean;
  rename(name: string): void;
  edit(change: Partial<Fields>): void;
  /** Puts a version's fields in the editor. */
  load(tool: PythonTool): void;
  /** Makes what is in the editor count as edits to this version. */
  rebase(version: number, tool: PythonSource): void;
}

const starter: PythonSource = {
  kind: 'python',
  timeout: 15,
  effect: 'read',
  source: `def run(text: str, limit: int = 3) -> dict:
    """Finds the longest words in a text.

    Args:
        text: The text to read.
        limit: How many words to give.
    """
    words = text.split()
    return {"count": len(words), "longest": sorted(words, key=len, reverse=True)[:limit]}
`,
};

function fieldsOf({ source, timeout, effect }: PythonSource): Fields {
  return { source, timeout: String(timeout), effect };
}

/** The unsaved state of a Python tool. While nothing is changed, it follows what is saved elsewhere. */
export function usePythonDraft(tool: ToolDetail | undefined): PythonDraft {
  const definition = tool?.latest?.definition;
  const latest = {
    version: tool?.latest?.version ?? 0,
    fields: fieldsOf(definition?.kind === 'python' ? definition : starter),
  };
  const [base, setBase] = useState(latest);
  const [fields, setFields] = useState(latest.fields);
  const [name, rename] = useState(tool?.name ?? '');
  const isTaken = useTools().data?.some((other) => other.name === name) && base.version === 0;
  const isChanged = JSON.stringify(fields) !== JSON.stringify(base.fields);
  if (!isChanged && latest.version > base.version) {
    setBase(latest);
    setFields(latest.fields);
  }
  const timeout = Number(fields.timeout);
  const isInTime = timeout > 0 && timeout <= limits.pythonSeconds;
  return {
    ...fields,
    name,
    nameFault: name
      ? (toolNameFault(name) ?? (isTaken ? `You have a tool "${name}" already.` : undefined))
      : 'Give the tool a name.',
    timeoutFault: isInTime ? undefined : `Above 0, and at most ${limits.pythonSeconds}.`,
    written: { kind: 'python', ...fields, timeout },
    base: base.version,
    isChanged,
    rename,
    edit: (change) => setFields((current) => ({ ...current, ...change })),
    load: (version) => setFields(fieldsOf(version)),
    rebase(version, saved) {
      setBase({ version, fields: fieldsOf(saved) });
      // "15.0" was saved as 15, and is no change from it.
      if (saved.timeout === timeout) setFields((current) => ({ ...current, timeout: String(timeout) }));
    },
  };
}
