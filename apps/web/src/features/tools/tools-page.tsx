import type { ReactNode } from 'react';
import { Page } from '../../ui/page.tsx';

/** The Tools screen. */
export function ToolsPage(): ReactNode {
  return <Page title="Tools" />;
}
