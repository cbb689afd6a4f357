import type { ToolDetail } from '@bridle/api';
import { useNavigate } from '@tanstack/react-router';
import { Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { api } from '../../../../api.ts';
import { queryClient } from '../../../../query-client.ts';
import { refresh } from '../../../../shell/refresh.ts';
import { Button } from '../../../../ui/button.tsx';
import { ConfirmDialog } from '../../../../ui/confirm-dialog.tsx';
import { Dialog } from '../../../../ui/dialog.tsx';
import { DialogButton } from '../../../../ui/dialog-button.tsx';
import { UsedBy } from '../../used-by.tsx';

/** Deletes a tool, or lists the flows that stand in the way. */
export function DeleteButton({ tool: { name, usedBy } }: { tool: ToolDetail }): ReactNode {
  const navigate = useNavigate();
  async function remove(): Promise<void> {
    await api.call('DELETE /api/tools/:name', { name });
    await refresh('GET /api/tools');
    await navigate({ to: '/tools', ignoreBlocker: true });
    queryClient.removeQueries({ queryKey: ['GET /api/tools/:name', name] });
  }
  return (
    <DialogButton needs="publish" iconOnly={Trash2} label="Delete tool">
      {(close) =>
        usedBy.length > 0 ? (
          <Dialog
            onOpenChange={close}
            title={`${name} is in use`}
            description="To delete it, first take it out of these drafts and live versions."
            footer={<Button onClick={close}>OK</Button>}
          >
            <UsedBy flows={usedBy} hasVersions />
          </Dialog>
        ) : (
          <ConfirmDialog
            onOpenChange={close}
            title={`Delete ${name}?`}
            description="All its versions go with it. This cannot be undone."
            confirmLabel="Delete"
            danger
            onConfirm={remove}
          />
        )
      }
    </DialogButton>
  );
}
