import type { Approval } from '@bridle/flow/api';
import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { Cell } from '../../ui/table.tsx';
import { MarkedText } from '../runs/marked-text.tsx';

const GIST_CHARACTERS = 300;

/** The flow that asked, or a link to the conversation that did. */
export function Asker({ approval: { chat, flowName } }: { approval: Approval }): ReactNode {
  if (!chat) return flowName ?? 'None';
  return (
    <Link className="link whitespace-nowrap" to="/chat/$id" params={{ id: chat }}>
      Open the conversation
    </Link>
  );
}

/** The cells that say what was asked, and by which run. */
export function AskedCells({ approval }: { approval: Approval }): ReactNode {
  const { node, tool, message, run } = approval;
  const gist = message ?? JSON.stringify(approval.arguments);
  return (
    <>
      <Cell className="w-1/3 max-w-0 py-1.5">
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
        <Link className="link" to="/runs/$runId" params={{ runId: run }}>
          {run}
        </Link>
      </Cell>
    </>
  );
}
