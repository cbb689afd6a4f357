import type { ApiKey } from '@bridle/api';
import { type ReactNode, useState } from 'react';
import { api } from '../../../api.ts';
import { formatDayAndTime } from '../../../format.ts';
import { refresh } from '../../../shell/refresh.ts';
import { Field } from '../../../ui/field.tsx';
import { FormDialog } from '../../../ui/form-dialog.tsx';
import { Select } from '../../../ui/select.tsx';
import { hasExpired } from './key-facts.tsx';
import { expiryIn, lifetimes } from './lifetimes.ts';
import type { NewKey } from './use-create-key.ts';

const UNCHANGED = 'unchanged';

const overlaps = { 0: 'At once', 3600: 'In 1 hour', 86400: 'In 1 day', 604800: 'In 7 days' };

interface RotateKeyDialogProps {
  apiKey: ApiKey;
  onRotated: (key: NewKey) => void;
  onClose: () => void;
}

/** Gives a key a new secret, and asks how long the old one may go on. */
export function RotateKeyDialog({ apiKey, onRotated, onClose }: RotateKeyDialogProps): ReactNode {
  const isExpired = hasExpired(apiKey);
  const unchanged =
    apiKey.expiresAt && !isExpired ? [{ value: UNCHANGED, label: formatDayAndTime(apiKey.expiresAt) }] : [];
  const [overlap, setOverlap] = useState('0');
  const [days, setDays] = useState(isExpired ? '30' : (unchanged[0]?.value ?? ''));

  async function rotate(): Promise<void> {
    const expiresAt = days === UNCHANGED ? undefined : (expiryIn(days) ?? null);
    const body = { overlapSeconds: Number(overlap), expiresAt };
    onRotated(await api.call('POST /api/keys/:id/rotate', { id: apiKey.id, body }));
    await refresh('GET /api/keys');
  }

  return (
    <FormDialog
      title={`Rotate ${apiKey.name}`}
      description="The key gets a new secret, and keeps its conversations, runs, budget and usage."
      submitLabel="Rotate key"
      onSubmit={rotate}
      onClose={onClose}
    >
      {!isExpired && (
        <Field label="The old secret stops working" hint="If it may have leaked, stop it at once.">
          <Select value={overlap} onChange={setOverlap} options={overlaps} />
        </Field>
      )}
      <Field label="The new secret expires">
        <Select value={days} onChange={setDays} options={[...unchanged, ...lifetimes]} />
      </Field>
    </FormDialog>
  );
}
