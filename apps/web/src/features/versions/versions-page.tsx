import type { ReactNode } from 'react';
import { Page } from '../../ui/page.tsx';

/** The Versions screen. */
export function VersionsPage(): ReactNode {
  return <Page title="Versions" />;
}
