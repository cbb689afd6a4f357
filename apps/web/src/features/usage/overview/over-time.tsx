import type { UsageQuery, UsageReport } from '@bridle/api';
import type { ReactNode } from 'react';
import { formatDay, formatTime } from '../../../format.ts';
import { Card } from '../../../ui/card.tsx';
import { Cell, Row, Table } from '../../../ui/table.tsx';
import { Figure } from '../figure.tsx';
import { Chart } from './chart.tsx';
import { formatMeasure, MeasureCells, measureColumns, measures } from './measures.tsx';
import { middleOfDay } from './usage-search.ts';

type OverTimeProps = Pick<UsageReport, 'total' | 'series'> & Pick<UsageQuery, 'interval'>;

/** Each total above its chart, and the same figures as a table. */
export function OverTime({ total, series, interval }: OverTimeProps): ReactNode {
  const points = series.map((point) => ({
    ...point,
    when: interval === 'day' ? formatDay(middleOfDay(point.at)) : formatTime(point.at).slice(0, 5),
  }));
  return (
    <>
      <div className="grid grid-cols-1 gap-4 md:grid-cols-6">
        {measures.map((measure) => (
          <Card key={measure.name} className={measure.isOfRuns ? 'md:col-span-2' : 'md:col-span-3'}>
            <Figure label={measure.label} value={formatMeasure(total, measure.name)}>
              <Chart points={points} measure={measure} />
            </Figure>
          </Card>
        ))}
      </div>
      <details className="-mt-2">
        <summary className="w-fit cursor-pointer rounded-chip text-sm text-text-2">Show the charts as a table</summary>
        <Card className="mt-2">
          <Table
            aria-label="Usage over time"
            className="whitespace-nowrap"
            columns={[interval === 'day' ? 'Day' : 'Hour', ...measureColumns()]}
          >
            {points.toReversed().map((point) => (
              <Row key={point.at}>
                <Cell>{point.when}</Cell>
                <MeasureCells figures={point} />
              </Row>
            ))}
          </Table>
        </Card>
      </details>
    </>
  );
}
