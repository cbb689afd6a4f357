import { useNavigate } from '@tanstack/react-router';
import { type ReactNode, useState } from 'react';
import { api } from '../../../api.ts';
import { refresh } from '../../../shell/refresh.ts';
import { Field } from '../../../ui/field.tsx';
import { FormDialog } from '../../../ui/form-dialog.tsx';
import { Input } from '../../../ui/input.tsx';
import { toast } from '../../../ui/toast.tsx';

/** Keeps a run as one of its flow's test cases, under a name. */
export function SaveTestDialog({ id, slug, onClose }: { id: string; slug: string; onClose: () => void }): ReactNode {
  const [name, setName] = useState('');
  const navigate = useNavigate();

  async function save(): Promise<void> {
    const saved = await api.call('POST /api/flows/:slug/tests', { slug, body: { run: id, name: name.trim() } });
    void refresh('GET /api/flows/:slug/tests');
    const onClick = (): void => void navigate({ to: '/flows/$slug/tests', params: { slug } });
    toast(`Saved the test case “${saved.name}”`, { action: { label: 'Open tests', onClick } });
  }

  return (
    <FormDialog
      title="Save as test case"
      description="The flow keeps this run’s input and recorded answers. Before each publish they are replayed on the draft, which must give the same output and calls."
      submitLabel="Save test case"
      submitButton={{ disabled: !name.trim() }}
      onSubmit={save}
      onClose={onClose}
    >
      <Field label="Name">
        <Input maxLength={200} placeholder="What it checks" value={name} onText={setName} />
      </Field>
    </FormDialog>
  );
}
