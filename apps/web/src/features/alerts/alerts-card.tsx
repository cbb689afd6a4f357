import type { AlertChannel } from '@bridle/flow';
import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { formatCount, formatDayAndTime } from '../../format.ts';
import { Card } from '../../ui/card.tsx';
import { Chip } from '../../ui/chip.tsx';
import { Notice } from '../../ui/notice.tsx';
import { QueryBoundary } from '../../ui/query-boundary.tsx';
import { useApi } from '../../use-api.ts';
import { NoMailServer, useLacksMailServer } from './no-mail-server.tsx';

const roles: Record<AlertChannel, string> = {
  mail: 'Gets a mail about trouble',
  flow: 'Is run when there is trouble',
  notify: 'Gets a mail when a run waits',
};

/** Whom the live version tells of trouble, and whether that works. */
export function AlertsCard({ slug, version }: { slug: string; version: number | null }): ReactNode {
  const recipients = useApi('GET /api/flows/:slug/alerts', { slug }, { asOf: [version] });
  const lacksMailServer = useLacksMailServer();
  return (
    <Card title="Alerts" hint="Failed runs, unknown outcomes, missed schedules">
      <QueryBoundary query={recipients}>
        {({ items }) =>
          items.length === 0 ? (
            <p className="p-4 text-sm text-text-3">Nobody is told. Name an address or a flow in the start node.</p>
          ) : (
            <ul aria-label="Alerts">
              {items.map(({ channel, target, pending, lastToldAt, failure, failedRun }) => (
                <li key={channel} className="grid gap-1.5 border-b px-4 py-3 last:border-b-0">
                  <div className="flex items-center justify-between gap-3">
                    <span className="min-w-0 font-medium wrap-anywhere">{target}</span>
                    {pending > 0 && <Chip tone="waiting">{formatCount(pending)} to tell</Chip>}
                  </div>
                  <p className="text-sm text-text-3">
                    {lacksMailServer && channel !== 'flow'
                      ? roles[channel].replace('Gets', 'Would get')
                      : roles[channel]}
                    . {lastToldAt && `Last told: ${formatDayAndTime(lastToldAt)}.`}
                  </p>
                  {channel !== 'flow' && <NoMailServer addresses={[target]} />}
                  {failure && <Notice tone="failed">The last attempt failed. {failure}</Notice>}
                  {failedRun && (
                    <Notice tone="failed">
                      Its run failed, so the alert may have reached nobody. {failedRun.detail}{' '}
                      <Link
                        className="link"
                        to="/flows/$slug/runs/$runId"
                        params={{ slug: target, runId: failedRun.id }}
                      >
                        Open the run
                      </Link>
                    </Notice>
                  )}
                </li>
              ))}
            </ul>
          )
        }
      </QueryBoundary>
    </Card>
  );
}
