import { useNavigate } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { api } from '../../../api.ts';
import { refresh } from '../../../shell/refresh.ts';
import { RemoveButton } from '../../../ui/remove-button.tsx';
import { useToolDraft } from '../draft/studio-context.ts';

/** Deletes the tool. While flows use it, the server refuses and names them. */
export function DeleteButton(): ReactNode {
  const { name, latestVersion } = useToolDraft();
  const navigate = useNavigate();
  async function remove(): Promise<void> {
    await api.call('DELETE /api/tools/:name', { name });
    await refresh('GET /api/tools');
    await navigate({ to: '/tools' });
  }
  const consequence = 'Its draft, revisions and versions go for good. Its secrets stay in the vault.';
  return (
    <RemoveButton
      needs={latestVersion === null ? 'edit' : 'publish'}
      verb="Delete"
      name={name}
      consequence={consequence}
      onConfirm={remove}
    />
  );
}
