import type { AuditEntry } from '@bridle/api';
import type { ReactNode } from 'react';
import { formatDayAndTime } from '../../../format.ts';
import { Cell, Row, Table } from '../../../ui/table.tsx';
import { useWorkspace } from '../../workspaces/use-workspace.ts';

function AuditRow({ entry: { at, by, key, account, action, target, detail } }: { entry: AuditEntry }): ReactNode {
  const isAnothers = useWorkspace().name !== account && account !== target;
  return (
    <Row>
      <Cell className="whitespace-nowrap text-text-2">{formatDayAndTime(at)}</Cell>
      <Cell className="py-1.5 wrap-anywhere">
        {by ?? 'The command line'}
        {key && <p className="text-sm text-text-3">Key: {key.name}</p>}
      </Cell>
      <Cell>
        <p className="whitespace-nowrap first-letter:uppercase">{action.replace(/[._]/g, ' ')}</p>
      </Cell>
      <Cell className="w-2/5 py-1.5 wrap-anywhere">
        <span className="font-medium">{target}</span>
        {isAnothers && <span className="text-text-3"> in {account}</span>}
        {detail && <p className="text-sm text-text-3">{detail}</p>}
      </Cell>
    </Row>
  );
}

/** Entries of the audit log. */
export function AuditTable({ entries }: { entries: AuditEntry[] }): ReactNode {
  return (
    <Table stacked columns={['When', 'Who', 'Action', 'What']}>
      {entries.map((entry) => (
        <AuditRow key={entry.id} entry={entry} />
      ))}
    </Table>
  );
}
