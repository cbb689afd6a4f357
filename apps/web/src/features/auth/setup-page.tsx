import type { ReactNode } from 'react';
import { Page } from '../../ui/page.tsx';

/** The Set up screen. */
export function SetupPage(): ReactNode {
  return <Page title="Set up" />;
}
