import type { ReactNode } from 'react';
import { Page } from '../../ui/page.tsx';

/** The Approvals screen. */
export function ApprovalsPage(): ReactNode {
  return <Page title="Approvals" />;
}
