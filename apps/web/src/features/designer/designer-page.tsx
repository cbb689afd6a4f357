import type { ReactNode } from 'react';
import { Page } from '../../ui/page.tsx';

/** The Design screen. */
export function DesignerPage(): ReactNode {
  return <Page title="Design" />;
}
