import type { UsageDimension, UsageReport } from '@bridle/api';
import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { Cell, Row, Table } from '../../../ui/table.tsx';
import { MeasureCells, measureColumns, measures } from './measures.tsx';
import { dimensions, type UsageSearch } from './usage-search.ts';

interface BreakdownProps extends Pick<UsageReport, 'groups'> {
  by: UsageDimension;
  search: UsageSearch;
}

/** Usage by one dimension. The row of a flow, key or customer narrows the page to it. */
export function Breakdown({ groups, by, search }: BreakdownProps): ReactNode {
  if (groups.length === 0) return <p className="p-4 text-sm text-text-3">No {by} spent anything in this time.</p>;
  const filter = by === 'node' || by === 'tool' ? undefined : by;
  const shown = measures.filter(({ isOfRuns }) => filter || !isOfRuns);
  return (
    <Table
      aria-label={`Usage by ${by}`}
      className="whitespace-nowrap"
      columns={[dimensions[by], ...measureColumns(shown)]}
    >
      {groups.map(({ id, label, ...figures }, index) => (
        <Row key={index}>
          <Cell className="max-w-96 truncate" title={label}>
            {filter && id !== null && id !== search[filter] ? (
              <Link
                to="/usage"
                search={{ ...search, [filter]: id }}
                resetScroll={false}
                className="link block truncate after:absolute after:inset-0"
              >
                {label}
              </Link>
            ) : (
              label
            )}
          </Cell>
          <MeasureCells figures={figures} shown={shown} />
        </Row>
      ))}
    </Table>
  );
}
