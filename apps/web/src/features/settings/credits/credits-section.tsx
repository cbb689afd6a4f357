import type { ReactNode } from 'react';
import { formatCount } from '../../../format.ts';
import { Card } from '../../../ui/card.tsx';
import { QueryBoundary } from '../../../ui/query-boundary.tsx';
import { SettingsSection } from '../settings-section.tsx';
import { useCredits } from '../use-credits.ts';
import { Ledger } from './ledger.tsx';

function Figure({ label, children }: { label: string; children: string }): ReactNode {
  return (
    <figure aria-label={label} className="flex-1 px-4 py-3 not-last:border-r">
      <figcaption className="text-sm text-text-3">{label}</figcaption>
      <p className="text-xl font-semibold tabular-nums">{children}</p>
    </figure>
  );
}

/** The balance, and where credits went. */
export function CreditsSection(): ReactNode {
  return (
    <SettingsSection
      title="Credits"
      description="A tool call that is sent costs a credit. Model tokens, and refused or declined calls, cost none."
    >
      <Card className="flex">
        <QueryBoundary query={useCredits()}>
          {({ balance, spent }) => (
            <>
              <Figure label="Balance">{balance === null ? 'No cap' : formatCount(balance)}</Figure>
              <Figure label="Spent">{formatCount(spent)}</Figure>
            </>
          )}
        </QueryBoundary>
      </Card>
      <Card title="Ledger">
        <Ledger />
      </Card>
    </SettingsSection>
  );
}
