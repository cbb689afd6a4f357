import type { RetentionStatus } from '@bridle/api';
import type { ReactNode } from 'react';
import { formatDayAndTime, plural } from '../../../format.ts';
import { Card } from '../../../ui/card.tsx';
import { Notice } from '../../../ui/notice.tsx';

function formatSize(bytes: number): string {
  return bytes < 1e9 ? `${(bytes / 1e6).toFixed(1)} MB` : `${(bytes / 1e9).toFixed(2)} GB`;
}

function describeRemoval({ at, runsByAge, runsBySize, charges }: NonNullable<RetentionStatus['lastRemoval']>): string {
  const parts = [
    runsByAge > 0 && `${plural(runsByAge, 'run')} for age`,
    runsBySize > 0 && `${plural(runsBySize, 'run')} for size`,
    charges > 0 && plural(charges, 'charge'),
  ];
  return `${parts.filter(Boolean).join(', ')} · ${formatDayAndTime(at)}`;
}

/** What the database takes, and what retention last did. */
export function StorageFacts({ status, gigabytes }: { status: RetentionStatus; gigabytes: number | null }): ReactNode {
  const { bytes, fileBytes, oldestRunAt, checkedAt, agesAt, cannotFit, lastRemoval } = status;
  const facts = {
    Size: `${formatSize(bytes)}${gigabytes === null ? '' : ` of ${gigabytes} GB`}`,
    'On disk': formatSize(fileBytes),
    'Oldest run': oldestRunAt ? formatDayAndTime(oldestRunAt) : 'There are no runs',
    'Last checked': checkedAt ? formatDayAndTime(checkedAt) : 'Not yet, with these limits',
    'Last removed': lastRemoval ? describeRemoval(lastRemoval) : 'Nothing so far',
  };
  return (
    <>
      {cannotFit && (
        <Notice tone="waiting">
          The database is over its limit, and nothing more may be removed. What is left is the newest runs, waiting
          runs, chats, test cases, the ledger and other records. Raise the limit, or keep charges for less long.
        </Notice>
      )}
      {agesAt && (
        <Notice>
          The server was off, or its clock jumped ahead. In case the clock is wrong, ages are counted as of{' '}
          {formatDayAndTime(agesAt)} until it has gone on for seven days.
        </Notice>
      )}
      <Card title="The database" padded>
        <dl className="grid grid-cols-[8rem_1fr] gap-y-2">
          {Object.entries(facts).map(([name, value]) => (
            <div key={name} className="contents">
              <dt className="text-text-3">{name}</dt>
              <dd className="tabular-nums">{value}</dd>
            </div>
          ))}
        </dl>
      </Card>
    </>
  );
}
