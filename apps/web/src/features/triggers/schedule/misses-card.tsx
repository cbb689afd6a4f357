import { limits } from '@bridle/flow';
import type { ScheduleMiss, ScheduleState } from '@bridle/flow/triggers/schedule';
import type { ReactNode } from 'react';
import { Card } from '../../../ui/card.tsx';
import { Cell, Row, Table } from '../../../ui/table.tsx';
import { formatInZone } from './format-in-zone.ts';

/** The times at which no run started, and why. */
export function MissesCard({ misses, schedules }: { misses: ScheduleMiss[]; schedules: ScheduleState[] }): ReactNode {
  return (
    <Card title="Missed" hint="The newest first">
      <Table columns={['From', 'Schedule', { label: 'Times', numeric: true }, 'Why']}>
        {misses.map(({ schedule, scheduledAt, count, detail }) => (
          <Row key={schedule + scheduledAt}>
            <Cell className="whitespace-nowrap">
              {formatInZone(scheduledAt, schedules.find(({ id }) => id === schedule)?.timezone ?? 'UTC')}
            </Cell>
            <Cell mono>{schedule}</Cell>
            <Cell numeric>{count < limits.countedMisses ? count : `${count}+`}</Cell>
            <Cell className="whitespace-normal! wrap-anywhere">{detail}</Cell>
          </Row>
        ))}
      </Table>
    </Card>
  );
}
