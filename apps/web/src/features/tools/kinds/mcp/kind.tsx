import { Plug } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button } from '../../../../ui/button.tsx';
import { lazyPart } from '../../../../ui/lazy-part.tsx';
import type { AppKind, DraftOf } from '../tool-kind.ts';
import { RemoteCard } from './remote-card.tsx';
import { ServerDialog } from './server-dialog.tsx';
import { ServersCard } from './servers-card.tsx';

function AddButton(): ReactNode {
  const [isAdding, setAdding] = useState(false);
  return (
    <>
      <Button icon={Plug} onClick={() => setAdding(true)}>
        Add an MCP server
      </Button>
      {isAdding && <ServerDialog onClose={() => setAdding(false)} />}
    </>
  );
}

export const mcpKind: AppKind<DraftOf<'mcp'>> = {
  AddButton,
  Overview: ServersCard,
  NamedPage: lazyPart(() => import('./server-page.tsx'), 'ServerPage'),
  studio: { SourceCard: RemoteCard },
};
