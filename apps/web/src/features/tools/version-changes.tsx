import { type CustomTool, describeChanges, kindOf } from '@bridle/flow';
import { structuredPatch } from 'diff';
import { type ReactNode, useMemo } from 'react';
import { ValueBox } from '../runs/text-view.tsx';

const lineLooks: Record<string, string> = { '+': 'bg-succeeded-bg text-succeeded', '-': 'bg-failed-bg text-failed' };
const MOST_CHANGED_LINES = 1000;

function SourceChanges({ before, after }: { before: string; after: string }): ReactNode {
  const patch = useMemo(
    () => structuredPatch('', '', before, after, '', '', { context: 1, maxEditLength: MOST_CHANGED_LINES }),
    [before, after],
  );
  if (!patch) return <p className="text-sm text-text-2">More than {MOST_CHANGED_LINES} lines of the source differ.</p>;
  return (
    <ValueBox>
      {patch.hunks.map(({ oldStart, lines }) => (
        <div key={oldStart} className="text-xs/5 not-first:mt-1.5 not-first:border-t not-first:pt-1.5">
          {lines
            .filter((line) => !line.startsWith('\\'))
            .map((line, index) => (
              <div key={index} className={lineLooks[line.charAt(0)] ?? 'text-text-3'}>
                {line}
              </div>
            ))}
        </div>
      ))}
    </ValueBox>
  );
}

/** What differs between two versions of a tool. */
export function VersionChanges({ before, after }: { before: CustomTool; after: CustomTool }): ReactNode {
  const lines = describeChanges(before, after, true);
  const [was = '', is = ''] = [before, after].map((tool) => kindOf(tool).spec(tool, '').pythonCode);
  const isSourceChanged = was !== is;
  return (
    <section aria-label="Changes" className="grid grid-cols-1 gap-2 text-sm text-text-2">
      {lines.length === 0 && !isSourceChanged && 'Nothing differs.'}
      <ul className="grid list-disc gap-1 pl-4 wrap-anywhere empty:hidden">
        {lines.map((line) => (
          <li key={line}>{line}</li>
        ))}
      </ul>
      {isSourceChanged && <SourceChanges before={was} after={is} />}
    </section>
  );
}
