import { defineConfig } from '@playwright/test';
import { launchOptions, viewport } from './support/browser.ts';

export default defineConfig({
  testMatch: '*.spec.ts',
  workers: 2,
  retries: 0,
  forbidOnly: Boolean(process.env.CI),
  timeout: 90_000,
  expect: { timeout: 15_000 },
  reporter: 'list',
  // A drag that begins while the canvas glides would miss its target.
  use: { viewport, contextOptions: { reducedMotion: 'reduce' }, screenshot: 'only-on-failure', launchOptions },
});
