import type { ReactNode } from 'react';
import { Page } from '../../ui/page.tsx';

/** The Flows screen. */
export function FlowsPage(): ReactNode {
  return <Page title="Flows" />;
}
