import type { FlowListItem } from '@bridle/api';
import { Link } from '@tanstack/react-router';
import { Workflow, Zap } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { formatCount, formatDay, formatDayAndTime } from '../../format.ts';
import { Button } from '../../ui/button.tsx';
import { Chip } from '../../ui/chip.tsx';
import { IconTile } from '../../ui/icon-tile.tsx';
import { StatusIcon } from '../../ui/status.tsx';
import { Cell, Row, Table } from '../../ui/table.tsx';
import { FlowActions } from './flow-actions.tsx';

const PAGE_SIZE = 50;

function FlowRow({ flow }: { flow: FlowListItem }): ReactNode {
  const { slug, liveVersion, lastRun } = flow;
  return (
    <Row>
      <Cell className="w-full max-w-0">
        <div className="flex min-h-12 items-center gap-3">
          <IconTile icon={Workflow} size="lg" />
          <div className="min-w-0">
            <div className="flex items-center gap-2">
              <Link to="/flows/$slug" params={{ slug }} className="truncate font-semibold after:absolute after:inset-0">
                {flow.name}
              </Link>
              {flow.scripted && <Chip>Scripted</Chip>}
            </div>
            <p className="truncate text-sm text-text-3">
              {flow.description || <span className="font-mono">{slug}</span>}
            </p>
          </div>
        </div>
      </Cell>
      <Cell className="px-4">
        <div className="flex gap-1.5 max-xl:flex-wrap">
          {liveVersion === null ? <Chip>Draft</Chip> : <Chip tone="succeeded">v{liveVersion} is live</Chip>}
          {flow.triggers.length > 0 && <Chip icon={Zap}>{flow.triggers.join(', ')} on</Chip>}
          {liveVersion !== null && flow.changed && <Chip tone="waiting">Unpublished changes</Chip>}
        </div>
      </Cell>
      <Cell className="px-4 text-sm tabular-nums">
        {lastRun ? (
          <Link
            to="/flows/$slug/runs/$runId"
            params={{ slug, runId: lastRun.id }}
            className="relative flex items-center gap-1.5 text-text-2 hover:underline"
          >
            <StatusIcon status={lastRun.status} />
            {formatDayAndTime(lastRun.startedAt)}
          </Link>
        ) : (
          <span className="text-text-3">No runs yet</span>
        )}
      </Cell>
      <Cell className="px-4 text-sm text-text-2 max-lg:hidden!">{formatDay(flow.updatedAt)}</Cell>
      <Cell>
        <FlowActions flow={flow} />
      </Cell>
    </Row>
  );
}

/** Flows, one a row, a page at a time. */
export function FlowTable({ flows }: { flows: FlowListItem[] }): ReactNode {
  const [shown, setShown] = useState(PAGE_SIZE);
  return (
    <>
      <Table
        stacked
        aria-label="Flows"
        className="whitespace-nowrap"
        columns={[
          'Flow',
          { label: 'Status', className: 'px-4' },
          { label: 'Last run', className: 'px-4' },
          { label: 'Updated', className: 'px-4 max-lg:hidden' },
          { 'aria-label': 'Actions' },
        ]}
      >
        {flows.slice(0, shown).map((flow) => (
          <FlowRow key={flow.slug} flow={flow} />
        ))}
      </Table>
      {flows.length > shown && (
        <div className="flex items-center justify-between border-t px-4 py-2 text-sm text-text-3">
          {formatCount(shown)} of {formatCount(flows.length)} flows
          <Button repeatable className="text-text" onClick={() => setShown(shown * 2)}>
            Show more
          </Button>
        </div>
      )}
    </>
  );
}
