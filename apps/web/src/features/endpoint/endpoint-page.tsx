import type { ReactNode } from 'react';
import { Page } from '../../ui/page.tsx';

/** The Endpoint screen. */
export function EndpointPage(): ReactNode {
  return <Page title="Endpoint" />;
}
