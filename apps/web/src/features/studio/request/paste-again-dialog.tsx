import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { api } from '../../../api.ts';
import { FormDialog } from '../../../ui/form-dialog.tsx';
import { useStudio } from '../draft/studio-context.ts';
import { CommandField } from '../import/command-field.tsx';

/** Replaces the draft's request with another command's. */
export function PasteAgainDialog({ onClose }: { onClose: () => void }): ReactNode {
  const { name, queue, selection } = useStudio();
  const [curl, setCurl] = useState('');
  const importing = useMutation({
    gcTime: 0,
    mutationFn: () =>
      queue.act(({ revision }) => api.call('POST /api/tools/:name/import', { name, body: { curl, revision } })),
    onSuccess() {
      selection.setState({ selected: new Set() });
      onClose();
    },
  });
  return (
    <FormDialog
      size="lg"
      title="Paste again"
      description="The request is replaced, and its parameters and behaviour are guessed afresh. The tool’s description, the response’s shape and published versions stay."
      submitLabel="Replace the request"
      action={importing}
      onSubmit={importing.mutate}
      onClose={onClose}
    >
      <CommandField value={curl} onChange={setCurl} />
    </FormDialog>
  );
}
