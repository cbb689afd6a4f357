import type { FlowFile } from '@bridle/flow';
import type { FlowSummary } from '@bridle/flow/api';
import { useMutation } from '@tanstack/react-query';
import { Copy, Download, Ellipsis, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { api } from '../../api.ts';
import { queryClient } from '../../query-client.ts';
import { refresh } from '../../shell/refresh.ts';
import { Button } from '../../ui/button.tsx';
import { ConfirmDialog } from '../../ui/confirm-dialog.tsx';
import { downloadJson } from '../../ui/download-json.ts';
import { Menu, MenuItem, MenuSeparator } from '../../ui/menu.tsx';
import { toast } from '../../ui/toast.tsx';

async function duplicate(draft: FlowFile): Promise<void> {
  const { name } = await api.call('POST /api/flows', { body: { ...draft, name: `${draft.name.slice(0, 195)} copy` } });
  await refresh('GET /api/flows');
  toast(`Created ${name}`, { tone: 'succeeded' });
}

async function remove(slug: string): Promise<void> {
  await api.call('DELETE /api/flows/:slug', { slug });
  // A later flow may get the same slug.
  queryClient.removeQueries({ predicate: ({ queryKey }) => queryKey[1] === slug });
  await refresh('GET /api/flows');
}

/** The menu of one row of the flow list. */
export function FlowActions({ flow: { slug, name } }: { flow: FlowSummary }): ReactNode {
  const [deleting, setDeleting] = useState(false);
  const withDraft = useMutation({
    mutationFn: async (act: (draft: FlowFile) => unknown) =>
      act((await api.call('GET /api/flows/:slug', { slug })).flow),
    onError: ({ message }) => toast(message, { tone: 'failed' }),
  });
  return (
    <>
      <Menu
        trigger={<Button variant="ghost" icon={Ellipsis} aria-label={`Actions for ${name}`} className="relative" />}
      >
        <MenuItem icon={Copy} onSelect={() => withDraft.mutate(duplicate)}>
          Duplicate
        </MenuItem>
        <MenuItem icon={Download} onSelect={() => withDraft.mutate((draft) => downloadJson(draft, slug))}>
          Export
        </MenuItem>
        <MenuSeparator />
        <MenuItem danger icon={Trash2} onSelect={() => setDeleting(true)}>
          Delete
        </MenuItem>
      </Menu>
      <ConfirmDialog
        danger
        open={deleting}
        onOpenChange={setDeleting}
        title={`Delete ${name}?`}
        description="Its draft and versions are deleted, its endpoint stops answering and its keys are revoked. Its runs stay in the history."
        confirmLabel="Delete flow"
        onConfirm={() => remove(slug)}
      />
    </>
  );
}
