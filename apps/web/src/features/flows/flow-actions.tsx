import type { FlowListItem } from '@bridle/api';
import { typedTriggers, withTriggersOff } from '@bridle/flow';
import { useMutation } from '@tanstack/react-query';
import { Copy, Download, Ellipsis, Tag, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { api } from '../../api.ts';
import { refresh } from '../../shell/refresh.ts';
import { Button } from '../../ui/button.tsx';
import { Menu, MenuItem, MenuSeparator } from '../../ui/menu.tsx';
import { OnlyWith } from '../../ui/needs.tsx';
import { toast, toastFailure } from '../../ui/toast.tsx';
import { LazyPromoteDialog, PromoteMenuItem } from '../promote/promote-button.tsx';
import { DeleteFlowDialog } from './delete-flow-dialog.tsx';
import { ExportDialog } from './export-dialog.tsx';
import { TagsDialog } from './tags-dialog.tsx';

async function duplicate({ slug, tags }: FlowListItem): Promise<void> {
  const { flow } = await api.call('GET /api/flows/:slug', { slug });
  const body = { ...withTriggersOff(flow), name: `${flow.name.slice(0, 195)} copy` };
  const { name, slug: copy } = await api.call('POST /api/flows', { body });
  if (tags.length > 0) await api.call('PATCH /api/flows/:slug/tags', { slug: copy, body: { add: tags } });
  await refresh('GET /api/flows', 'GET /api/flow-tags');
  const triggers = typedTriggers(flow).length > 0 ? ', with its triggers switched off' : '';
  toast(`Created ${name}${triggers}`);
}

/** The menu of one row of the flow list. */
export function FlowActions({ flow }: { flow: FlowListItem }): ReactNode {
  const [dialog, setDialog] = useState<'export' | 'tags' | 'promote' | 'delete'>();
  const close = (): void => setDialog(undefined);
  const copy = useMutation({ mutationFn: duplicate, onError: toastFailure });
  return (
    <>
      <Menu
        trigger={
          <Button variant="ghost" icon={Ellipsis} aria-label={`Actions for ${flow.name}`} className="relative" />
        }
      >
        <MenuItem needs="edit" icon={Tag} onSelect={() => setDialog('tags')}>
          Tags
        </MenuItem>
        <MenuItem needs="edit" icon={Copy} onSelect={() => copy.mutate(flow)}>
          Duplicate
        </MenuItem>
        <MenuItem icon={Download} onSelect={() => setDialog('export')}>
          Export
        </MenuItem>
        {flow.liveVersion !== null && <PromoteMenuItem onSelect={() => setDialog('promote')} />}
        <OnlyWith needs="publish">
          <MenuSeparator />
          <MenuItem danger icon={Trash2} onSelect={() => setDialog('delete')}>
            Delete
          </MenuItem>
        </OnlyWith>
      </Menu>
      {dialog === 'tags' && <TagsDialog flow={flow} onClose={close} />}
      {dialog === 'export' && <ExportDialog slug={flow.slug} onClose={close} />}
      {dialog === 'promote' && <LazyPromoteDialog slug={flow.slug} onClose={close} />}
      {dialog === 'delete' && <DeleteFlowDialog flow={flow} onClose={close} />}
    </>
  );
}
