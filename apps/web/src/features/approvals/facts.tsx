import type { Approval } from '@bridle/api';
import type { ReactNode } from 'react';
import { Asker } from './approval-cells.tsx';

/** Who asked, with which tool and for whom. Children are further terms of the list. */
export function Facts({ approval, children }: { approval: Approval; children: ReactNode }): ReactNode {
  return (
    <dl className="grid grid-cols-[auto_minmax(0,1fr)] items-baseline gap-x-6 gap-y-1 wrap-anywhere [&>dt]:text-text-3">
      {approval.message === null && (
        <>
          <dt>Tool</dt>
          <dd className="font-mono text-sm">{approval.tool}</dd>
        </>
      )}
      <dt>{approval.chat ? 'Chat' : 'Flow'}</dt>
      <dd>
        <Asker approval={approval} />
      </dd>
      {approval.customer !== null && (
        <>
          <dt>Customer</dt>
          <dd className="font-mono text-sm">{approval.customer}</dd>
        </>
      )}
      {children}
    </dl>
  );
}
