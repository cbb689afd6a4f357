import type { Json, SettingChange } from '@bridle/flow';
import { diffWordsWithSpace } from 'diff';
import { type ReactNode, useMemo } from 'react';

const MOST_CHANGED_WORDS = 400;
const removedLook = 'bg-failed-bg text-failed';
const addedLook = 'bg-succeeded-bg text-succeeded';

/** Text stays unquoted only beside other text, so that 1 and "1" are told apart. */
function textOf(value: Json | undefined, other: Json | undefined): string {
  const isPlain = typeof value === 'string' && value !== '' && (other === undefined || typeof other === 'string');
  return isPlain ? value : (JSON.stringify(value, null, 2) ?? '');
}

function ChangedValue({ before, after }: Omit<SettingChange, 'label'>): ReactNode {
  return useMemo(() => {
    const [was, is] = [textOf(before, after), textOf(after, before)];
    const parts = diffWordsWithSpace(was, is, { maxEditLength: MOST_CHANGED_WORDS }) ?? [
      { value: was, removed: true, added: false },
      { value: is, removed: false, added: true },
    ];
    return parts.map(({ value, added, removed }, index) => {
      const Part = added ? 'ins' : removed ? 'del' : 'span';
      return (
        <Part key={index} className={added ? addedLook : removed ? removedLook : undefined}>
          {value}
        </Part>
      );
    });
  }, [before, after]);
}

/** Settings by name, each with the words that went struck out and those that came underlined. */
export function SettingChanges({ settings }: { settings: SettingChange[] }): ReactNode {
  if (settings.length === 0) return null;
  return (
    <dl className="grid grid-cols-1 gap-1 font-mono text-sm wrap-anywhere">
      {settings.map(({ label, before, after }, index) => (
        <div key={index}>
          <dt className="font-sans text-text-3">{label}</dt>
          <dd className="rounded-control border bg-surface-sunken px-2.5 py-1.5 whitespace-pre-wrap">
            <ChangedValue before={before} after={after} />
          </dd>
        </div>
      ))}
    </dl>
  );
}
