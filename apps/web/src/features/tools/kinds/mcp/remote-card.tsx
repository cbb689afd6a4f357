import { driftBetween, type JsonObject, type RemoteTool } from '@bridle/flow';
import { useMutation } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import { Braces } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { api } from '../../../../api.ts';
import { Button } from '../../../../ui/button.tsx';
import { Card } from '../../../../ui/card.tsx';
import { Dialog } from '../../../../ui/dialog.tsx';
import { IconButton } from '../../../../ui/icon-button.tsx';
import { OnlyWith } from '../../../../ui/needs.tsx';
import { toastFailure } from '../../../../ui/toast.tsx';
import { JsonView } from '../../../runs/json-view.tsx';
import { useStudio } from '../../../studio/draft/studio-context.ts';
import { useTool } from '../../use-tools.ts';

import type { DraftOf } from '../tool-kind.ts';
import { DriftChanges, DriftChip } from './drift-view.tsx';
import { HintChip } from './hint-chip.tsx';

const CHANGES_ID = 'remote-changes';

export function showRemoteChanges(): void {
  document.getElementById(CHANGES_ID)?.scrollIntoView({ block: 'nearest' });
}

/** What the draft has taken from the server that the published version does not have. */
function TakenChanges({ remote }: { remote: RemoteTool }): ReactNode {
  const latest = useTool(useStudio().name).data?.latest;
  const taken = latest?.definition.kind === 'mcp' && driftBetween(latest.definition.remote, remote);
  if (!taken) return null;
  const title = `What the server changed since v${latest.version}`;
  return (
    <section aria-label={title} className="grid gap-2 border-t px-4 py-2.5 text-text-2">
      <h3 className="text-sm font-semibold text-text">{title}</h3>
      <DriftChanges drift={taken} />
    </section>
  );
}

/** An MCP tool as its server described it, and a way to take what the server has changed since. */
export function RemoteCard({ draft }: { draft: DraftOf<'mcp'> }): ReactNode {
  const { name, queue } = useStudio();
  const { remote, url, server, drift } = draft;
  const [isInFull, setInFull] = useState(false);
  const taking = useMutation({
    mutationFn: (from: string) =>
      queue.act(({ revision }) =>
        api.call('POST /api/tools/:name/import', { name, body: { server: from, tool: remote.name, revision } }),
      ),
    onError: toastFailure,
  });
  const actions = (
    <>
      <IconButton size="sm" icon={Braces} label="See the server’s definition" onClick={() => setInFull(true)} />
      {server && !drift && (
        <OnlyWith needs="edit">
          <button type="button" className="link mr-2" onClick={() => taking.mutate(server)}>
            Import again
          </button>
        </OnlyWith>
      )}
      {server && (
        <Link to="/tools/$kind/$name" params={{ kind: 'mcp', name: server }} className="link">
          Open {server}
        </Link>
      )}
    </>
  );
  return (
    <Card title="On its MCP server" hint="As imported" actions={actions}>
      <div className="grid gap-1.5 px-4 py-2.5 text-sm text-text-2">
        <div className="flex flex-wrap items-center gap-2 font-mono wrap-anywhere">
          <b className="font-semibold text-text">{remote.name}</b> {url}
          <span className="font-sans">
            <HintChip tool={remote} />
          </span>
        </div>
        <p className="line-clamp-3 whitespace-pre-wrap">{remote.description}</p>
        {remote.annotations?.readOnlyHint === true && draft.effect === 'write' && (
          <p className="text-text-3">It counts as a write until you choose Reads under Behaviour.</p>
        )}
      </div>
      <TakenChanges remote={remote} />
      {drift && (
        <section
          id={CHANGES_ID}
          aria-label="Changed on its server"
          className="grid gap-2 border-t px-4 py-2.5 text-text-2"
        >
          <div className="flex flex-wrap items-center justify-between gap-2">
            <DriftChip drift={drift} />
            {server && !drift.removed && (
              <Button needs="edit" size="sm" loading={taking.isPending} onClick={() => taking.mutate(server)}>
                Review the new definition
              </Button>
            )}
          </div>
          <DriftChanges drift={drift} />
        </section>
      )}
      <Dialog size="lg" open={isInFull} onOpenChange={setInFull} title="The server’s definition">
        <JsonView value={remote as JsonObject} />
      </Dialog>
    </Card>
  );
}
