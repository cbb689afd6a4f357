import { type Browser, type BrowserContext, chromium, type LaunchOptions } from '@playwright/test';
import { findChromium } from '../../scripts/tasks/chromium.ts';
import type { Account } from './account.ts';

export type { Page } from '@playwright/test';

export const viewport = { width: 1440, height: 900 };

/** A Chromium that calls nobody by itself. */
export const launchOptions: LaunchOptions = {
  executablePath: findChromium(),
  args: [
    '--disable-gpu',
    '--disable-quic',
    '--no-first-run',
    '--disable-background-networking',
    '--disable-component-update',
    '--disable-sync',
  ],
};

export function launchBrowser(): Promise<Browser> {
  return chromium.launch(launchOptions);
}

export async function signIn(context: BrowserContext, url: string, { email, password }: Account): Promise<void> {
  const response = await context.request.post(`${url}/api/auth/sign-in/email`, {
    headers: { origin: url },
    data: { email, password },
  });
  if (!response.ok()) throw new Error(`Signing in answered ${response.status()}: ${await response.text()}`);
}
