import type { ReactNode } from 'react';
import { Page } from '../../ui/page.tsx';

/** The Settings screen. */
export function SettingsPage(): ReactNode {
  return <Page title="Settings" />;
}
