import type { Approval } from '@bridle/api';
import { runTraits } from '@bridle/flow';
import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { ClassChip } from '../../ui/class-chip.tsx';
import { Cell } from '../../ui/table.tsx';
import { useRefusal } from '../workspaces/use-workspace.ts';
import { Gist } from './gist.tsx';

/** The flow or lone call that asked, or a link to the conversation that did. */
export function Asker({ approval: { chat, flowName, owner, trigger } }: { approval: Approval }): ReactNode {
  if (owner) {
    return (
      <>
        {flowName} <span className="block text-sm text-text-3">{owner}</span>
      </>
    );
  }
  if (!chat) return flowName ?? runTraits[trigger].labelWithoutFlow ?? 'A tool’s test';
  return (
    <Link className="link lg:whitespace-nowrap" to="/chat/$id" params={{ id: chat }}>
      Open the conversation
    </Link>
  );
}

/** The cells that say what was asked, for whom, and by which run. An approver cannot open the run. */
export function AskedCells({ approval }: { approval: Approval }): ReactNode {
  const { node, tool, customer, run, owner } = approval;
  const isClosed = useRefusal('read') || owner;
  return (
    <>
      <Cell className="w-full py-2 md:w-1/2 md:max-w-0 md:min-w-40 lg:min-w-56">
        <p className="mb-1 flex flex-wrap items-center gap-x-2 font-mono text-sm wrap-anywhere">
          <b className="font-semibold">{node}</b> {tool !== node && <span className="text-text-3">{tool}</span>}{' '}
          {customer !== null && (
            <ClassChip mono kind="customer">
              {customer}
            </ClassChip>
          )}
        </p>
        <Gist approval={approval} />
      </Cell>
      <Cell className="py-1.5">
        <Asker approval={approval} />
        <p title={run} className="truncate font-mono text-xs text-text-3 md:max-lg:max-w-24">
          {isClosed ? (
            run
          ) : (
            <Link className="link block max-w-fit truncate" to="/runs/$runId" params={{ runId: run }}>
              {run}
            </Link>
          )}
        </p>
      </Cell>
    </>
  );
}
