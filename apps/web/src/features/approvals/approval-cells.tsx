import type { Approval } from '@bridle/flow/api';
import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { Cell } from '../../ui/table.tsx';
import { MarkedText } from '../runs/marked-text.tsx';

const GIST_CHARACTERS = 300;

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
  if (!chat) return flowName ?? (trigger === 'mcp' ? 'API tool, called over MCP' : 'A tool’s test');
  return (
    <Link className="link whitespace-nowrap" to="/chat/$id" params={{ id: chat }}>
      Open the conversation
    </Link>
  );
}

/** The cells that say what was asked, and by which run. An approver cannot open the run. */
export function AskedCells({ approval }: { approval: Approval }): ReactNode {
  const { node, tool, message, run, owner } = approval;
  const gist = message ?? JSON.stringify(approval.arguments);
  return (
    <>
      <Cell className="w-full py-1.5 md:w-1/3 md:max-w-0">
        <p className="truncate font-mono text-sm">
          {node} {tool !== node && <span className="text-text-3">{tool}</span>}
        </p>
        <p className="truncate text-sm text-text-3">
          <MarkedText text={gist.slice(0, GIST_CHARACTERS)} />
        </p>
      </Cell>
      <Cell>
        <Asker approval={approval} />
      </Cell>
      <Cell mono>
        {owner ? (
          run
        ) : (
          <Link className="link" to="/runs/$runId" params={{ runId: run }}>
            {run}
          </Link>
        )}
      </Cell>
    </>
  );
}
