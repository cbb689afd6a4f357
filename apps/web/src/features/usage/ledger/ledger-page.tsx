import type { ReactNode } from 'react';
import { formatCount } from '../../../format.ts';
import { Card } from '../../../ui/card.tsx';
import { QueryBoundary } from '../../../ui/query-boundary.tsx';
import { useApi } from '../../../use-api.ts';
import { Figure } from '../figure.tsx';
import { ExportButton, UsageFrame } from '../usage-frame.tsx';
import { Ledger } from './ledger.tsx';

/** The balance, and where credits went. */
export function LedgerPage(): ReactNode {
  return (
    <UsageFrame actions={<ExportButton href="/api/credits/ledger.csv" />}>
      <Card className="flex">
        <QueryBoundary query={useApi('GET /api/credits')}>
          {({ balance, spent }) => (
            <>
              <Figure label="Balance" value={balance === null ? 'No cap' : formatCount(balance)} />
              <Figure label="Spent" value={formatCount(spent)} />
            </>
          )}
        </QueryBoundary>
      </Card>
      <Card
        title="Ledger"
        hint="A tool call that is sent costs a credit. Model tokens, and refused or declined calls, cost none."
      >
        <Ledger />
      </Card>
    </UsageFrame>
  );
}
