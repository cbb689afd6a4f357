import type { ReactNode } from 'react';
import { Page } from '../../ui/page.tsx';

/** The Sign in screen. */
export function SignInPage(): ReactNode {
  return <Page title="Sign in" />;
}
