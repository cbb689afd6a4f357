import type { FlowSummary } from '@bridle/api';
import { typedTriggers, withTriggersOff } from '@bridle/flow';
import { useMutation } from '@tanstack/react-query';
import { Copy, Download, Ellipsis, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { api } from '../../api.ts';
import { refresh } from '../../shell/refresh.ts';
import { Button } from '../../ui/button.tsx';
import { Menu, MenuItem, MenuSeparator } from '../../ui/menu.tsx';
import { toast, toastFailure } from '../../ui/toast.tsx';
import { DeleteFlowDialog } from './delete-flow-dialog.tsx';
import { ExportDialog } from './export-dialog.tsx';

async function duplicate(slug: string): Promise<void> {
  const { flow } = await api.call('GET /api/flows/:slug', { slug });
  const body = { ...withTriggersOff(flow), name: `${flow.name.slice(0, 195)} copy` };
  const { name } = await api.call('POST /api/flows', { body });
  await refresh('GET /api/flows');
  const triggers = typedTriggers(flow).length > 0 ? ', with its triggers switched off' : '';
  toast(`Created ${name}${triggers}`);
}

/** The menu of one row of the flow list. */
export function FlowActions({ flow }: { flow: FlowSummary }): ReactNode {
  const [dialog, setDialog] = useState<'export' | 'delete'>();
  const close = (): void => setDialog(undefined);
  const copy = useMutation({ mutationFn: duplicate, onError: toastFailure });
  return (
    <>
      <Menu
        trigger={
          <Button variant="ghost" icon={Ellipsis} aria-label={`Actions for ${flow.name}`} className="relative" />
        }
      >
        <MenuItem icon={Copy} onSelect={() => copy.mutate(flow.slug)}>
          Duplicate
        </MenuItem>
        <MenuItem icon={Download} onSelect={() => setDialog('export')}>
          Export
        </MenuItem>
        <MenuSeparator />
        <MenuItem danger icon={Trash2} onSelect={() => setDialog('delete')}>
          Delete
        </MenuItem>
      </Menu>
      {dialog === 'export' && <ExportDialog slug={flow.slug} onClose={close} />}
      {dialog === 'delete' && <DeleteFlowDialog flow={flow} onClose={close} />}
    </>
  );
}
