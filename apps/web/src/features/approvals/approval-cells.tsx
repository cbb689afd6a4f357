import type { Approval } from '@bridle/api';
import { runTraits } from '@bridle/flow';
import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { ClassChip } from '../../ui/class-chip.tsx';
import { Cell } from '../../ui/table.tsx';
import { Gist } from './gist.tsx';

/** On a phone, each row of the table is a small card: what was asked, and under it the other cells. */
export const stackedOnPhones = [
  'max-md:block max-md:[&_tbody]:block max-md:[&_thead]:hidden',
  'max-md:[&_tr]:flex max-md:[&_tr]:flex-wrap max-md:[&_tr]:items-center max-md:[&_tr]:gap-x-3 max-md:[&_tr]:gap-y-1.5 max-md:[&_tr]:p-3',
  'max-md:[&_td]:h-auto max-md:[&_td]:p-0! max-md:[&_td:last-child]:ml-auto',
].join(' ');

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
    <Link className="link whitespace-nowrap" to="/chat/$id" params={{ id: chat }}>
      Open the conversation
    </Link>
  );
}

/** The cells that say what was asked, for whom, and by which run. An approver cannot open the run. */
export function AskedCells({ approval }: { approval: Approval }): ReactNode {
  const { node, tool, customer, run, owner } = approval;
  return (
    <>
      <Cell className="w-full py-2 md:w-1/2 md:max-w-0 md:min-w-56">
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
        <p className="font-mono text-xs text-text-3">
          {owner ? (
            run
          ) : (
            <Link className="link" to="/runs/$runId" params={{ runId: run }}>
              {run}
            </Link>
          )}
        </p>
      </Cell>
    </>
  );
}
