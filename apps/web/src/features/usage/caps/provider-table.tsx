import type { ProviderUsage } from '@bridle/api';
import type { ReactNode } from 'react';
import { plural } from '../../../format.ts';
import { Cell, Row, Table } from '../../../ui/table.tsx';
import { Allowance } from '../budgets/allowance.tsx';

const heads = { day: 'Today', month: 'This month' };

interface ProviderTableProps {
  providers: ProviderUsage[];
  actions?: (usage: ProviderUsage) => ReactNode;
}

/** A workspace's tokens on shared providers, against its caps there. */
export function ProviderTable({ providers, actions }: ProviderTableProps): ReactNode {
  const columns = ['Provider', ...Object.values(heads), 'Last month'];
  return (
    <Table
      stacked
      aria-label="Shared providers"
      className="whitespace-nowrap"
      columns={actions ? [...columns, { label: <span className="sr-only">Actions</span> }] : columns}
    >
      {providers.map((usage) => (
        <Row key={usage.provider}>
          <Cell className="max-w-40 truncate font-medium">{usage.provider}</Cell>
          {(['day', 'month'] as const).map((period) => (
            <Cell key={period} data-label={heads[period]}>
              <Allowance
                limits={{ tokens: usage.cap?.[period] }}
                spent={{ credits: 0, tokens: usage.tokens[period] }}
              />
            </Cell>
          ))}
          <Cell data-label="Last month" className="text-sm text-text-3 tabular-nums">
            {plural(usage.tokens.lastMonth, 'token')}
          </Cell>
          {actions && <Cell numeric>{actions(usage)}</Cell>}
        </Row>
      ))}
    </Table>
  );
}
