import { Plug } from 'lucide-react';
import { DialogButton } from '../../../../ui/dialog-button.tsx';
import { lazyPart } from '../../../../ui/lazy-part.tsx';
import type { AppKind, DraftOf } from '../tool-kind.ts';
import { RemoteCard } from './remote-card.tsx';
import { ServerDialog } from './server-dialog.tsx';
import { ServersCard } from './servers-card.tsx';

export const mcpKind: AppKind<DraftOf<'mcp'>> = {
  AddButton: () => (
    <DialogButton needs="edit" icon={Plug} label="Add an MCP server">
      {(close) => <ServerDialog onClose={close} />}
    </DialogButton>
  ),
  Overview: ServersCard,
  NamedPage: lazyPart(() => import('./server-page.tsx'), 'ServerPage'),
  studio: { SourceCard: RemoteCard },
};
