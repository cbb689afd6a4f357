import type { ReactNode } from 'react';
import { Page } from '../../ui/page.tsx';

/** The Runs screen. */
export function RunsPage(): ReactNode {
  return <Page title="Runs" />;
}
