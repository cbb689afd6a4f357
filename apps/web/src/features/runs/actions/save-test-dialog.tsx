import { useMutation } from '@tanstack/react-query';
import { useNavigate } from '@tanstack/react-router';
import { type ReactNode, useState } from 'react';
import { api } from '../../../api.ts';
import { refresh } from '../../../shell/refresh.ts';
import { Button } from '../../../ui/button.tsx';
import { Dialog } from '../../../ui/dialog.tsx';
import { Field } from '../../../ui/field.tsx';
import { Input } from '../../../ui/input.tsx';
import { Notice } from '../../../ui/notice.tsx';
import { toast } from '../../../ui/toast.tsx';

/** Keeps a run as one of its flow's test cases, under a name. */
export function SaveTestDialog({ id, slug, onClose }: { id: string; slug: string; onClose: () => void }): ReactNode {
  const [name, setName] = useState('');
  const navigate = useNavigate();
  const save = useMutation({
    mutationFn: () => api.call('POST /api/flows/:slug/tests', { slug, body: { run: id, name: name.trim() } }),
    onSuccess(saved) {
      void refresh('GET /api/flows/:slug/tests');
      const onClick = (): void => void navigate({ to: '/flows/$slug/tests', params: { slug } });
      toast(`Saved the test case “${saved.name}”`, { tone: 'succeeded', action: { label: 'Open tests', onClick } });
      onClose();
    },
  });
  return (
    <Dialog
      open
      onOpenChange={onClose}
      title="Save as test case"
      description="The flow keeps this run’s input and recorded answers. Before each publish they are replayed on the draft, which must give the same output and calls."
      onSubmit={() => save.mutate()}
      footer={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="primary" disabled={!name.trim()} loading={save.isPending}>
            Save test case
          </Button>
        </>
      }
    >
      <Field label="Name">
        <Input
          maxLength={200}
          placeholder="What it checks"
          value={name}
          onChange={(event) => setName(event.target.value)}
        />
      </Field>
      {save.error && <Notice tone="failed">{save.error.message}</Notice>}
    </Dialog>
  );
}
