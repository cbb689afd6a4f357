import type { ReactNode } from 'react';
import { Field } from '../../../../ui/field.tsx';
import { Input } from '../../../../ui/input.tsx';
import { Segmented } from '../../../../ui/segmented.tsx';
import type { PythonDraft } from './use-python-draft.ts';

const effectHints = {
  read: 'Sends only GET and HEAD, and may be retried.',
  write: 'May send any method. A model’s call waits for approval.',
};

/** A Python tool's name, timeout and effect. */
export function SettingsBar({ draft }: { draft: PythonDraft }): ReactNode {
  const isSaved = draft.base > 0;
  return (
    <div className="grid grid-cols-2 items-start gap-x-4 gap-y-2 border-b px-4 py-3 xl:grid-cols-[minmax(0,18rem)_8rem_11rem_minmax(0,1fr)]">
      <Field label="Name" error={draft.name ? draft.nameFault : undefined}>
        <Input
          mono
          autoFocus={!isSaved}
          disabled={isSaved}
          placeholder="longest_words"
          value={draft.name}
          onText={(text) => draft.rename(text.trim())}
        />
      </Field>
      <Field label="Timeout, seconds" error={draft.timeoutFault}>
        <Input inputMode="decimal" value={draft.timeout} onText={(text) => draft.edit({ timeout: text })} />
      </Field>
      <Field label="Effect">
        <Segmented
          value={draft.effect}
          onChange={(effect) => draft.edit({ effect })}
          options={{ read: 'Reads', write: 'Writes' }}
        />
      </Field>
      <p className="mt-5.5 flex min-h-control items-center text-sm/4 text-text-3">{effectHints[draft.effect]}</p>
    </div>
  );
}
