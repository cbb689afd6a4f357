import { Link } from '@tanstack/react-router';
import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { ButtonAnchor } from '../../ui/button-link.tsx';
import { Page } from '../../ui/page.tsx';

/** The bar and tabs that the usage screens share. */
export function UsageFrame({ actions, children }: { actions: ReactNode; children: ReactNode }): ReactNode {
  const tabs = (
    <>
      <Link className="tab" to="/usage" activeOptions={{ exact: true, includeSearch: false }}>
        Overview
      </Link>
      <Link className="tab" to="/usage/ledger">
        Ledger
      </Link>
      <Link className="tab" to="/usage/budgets">
        Budgets
      </Link>
    </>
  );
  return (
    <Page title="Usage" centre={tabs} actions={actions}>
      {children}
    </Page>
  );
}

/** Downloads a CSV file from the server. */
export function ExportButton({ href }: { href: string }): ReactNode {
  return (
    <ButtonAnchor icon={Download} href={href} download>
      Export CSV
    </ButtonAnchor>
  );
}
