import type { StaleCaller } from '@bridle/api';
import type { FlowFile } from '@bridle/flow';
import { useNavigate } from '@tanstack/react-router';
import { FilePen, Undo2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { api } from '../../api.ts';
import { refresh } from '../../shell/refresh.ts';
import { ConfirmButton } from '../../ui/confirm-button.tsx';
import { ConfirmDialog } from '../../ui/confirm-dialog.tsx';
import { Notice } from '../../ui/notice.tsx';
import { useApi } from '../../use-api.ts';
import { withPositions } from '../canvas/layout.ts';
import { useDraft } from '../flow/draft/draft-context.tsx';
import { useLivePermission } from '../flow/use-live-permission.ts';
import { useLiveChange } from '../scan/use-live-change.tsx';
import { OpeningsNotice } from './openings-notice.tsx';
import { StaleCallers, staleCallersIn } from './stale-callers.tsx';

interface RollBackProps {
  version: number;
  file: FlowFile;
  liveVersion: number;
}

/** Makes another version the one that the endpoint runs. */
export function RollBackButton({ version, file, liveVersion }: RollBackProps): ReactNode {
  const { slug, flowId } = useDraft();
  const [staleCallers, setStaleCallers] = useState<StaleCaller[]>();
  const change = useLiveChange();
  const needs = useLivePermission(slug);
  const verb = version > liveVersion ? 'Roll forward' : 'Roll back';

  async function makeLive(skipCallers: boolean): Promise<void> {
    try {
      await change.make((accepting) =>
        api.call('POST /api/flows/:slug/rollback', { slug, body: { version, flowId, skipCallers, ...accepting } }),
      );
    } catch (error) {
      if (!staleCallersIn(error)) throw error;
      setStaleCallers(staleCallersIn(error));
    } finally {
      // After a failure too, since only the answer may have been lost.
      await refresh('GET /api/flows/:slug', 'GET /api/flows/:slug/versions', 'GET /api/flows');
    }
  }

  return (
    <>
      <ConfirmButton
        button={{ needs, icon: Undo2, label: `${verb} to v${version}` }}
        title={`${verb} to v${version}?`}
        description={`New calls to the endpoint run v${version} at once. Runs under way finish on their own version, and your draft stays as it is.`}
        confirmLabel={verb}
        onConfirm={() => makeLive(false)}
      >
        <OpeningsNotice slug={slug} liveVersion={liveVersion} next={file} />
        {change.dialog}
      </ConfirmButton>
      {staleCallers && (
        <ConfirmDialog
          danger
          onOpenChange={() => setStaleCallers(undefined)}
          title={`v${version} does not fit its callers`}
          description="Nothing has changed yet."
          confirmLabel={`${verb} anyway`}
          onConfirm={() => makeLive(true)}
        >
          <StaleCallers callers={staleCallers} />
          {change.dialog}
        </ConfirmDialog>
      )}
    </>
  );
}

/** Puts a version's file in place of the draft, as one step to undo, and opens the designer. */
export function RestoreButton({ version, file }: { version: number; file: FlowFile }): ReactNode {
  const draft = useDraft();
  const navigate = useNavigate();
  const stored = useApi('GET /api/flows/:slug/versions/:version', { slug: draft.slug, version }, { staleTime: 0 });

  function restore(): Promise<void> {
    draft.select();
    draft.edit(() => withPositions(file));
    return navigate({ to: '/flows/$slug', params: { slug: draft.slug } });
  }

  return (
    <ConfirmButton
      button={{ needs: 'edit', icon: FilePen, label: 'Restore to draft' }}
      title={`Replace the draft with v${version}?`}
      description="The live version stays as it is. Until you leave this flow, Undo in the designer brings your draft back."
      confirmLabel="Restore"
      onConfirm={restore}
    >
      {stored.data?.replaced.map((what) => (
        <Notice key={what} tone="waiting">
          v{version} used {what}, which was deleted. Another has its name: check that node before you publish.
        </Notice>
      ))}
    </ConfirmButton>
  );
}
