import { availableParallelism } from 'node:os';
import { defineConfig } from '@playwright/test';
import { launchOptions, viewport } from './support/browser.ts';

export default defineConfig({
  testMatch: '*.spec.ts',
  // A test often waits, as for an autosave.
  workers: availableParallelism() + 1,
  // Each test has an account of its own, so a long file need not keep one worker busy after the other has finished.
  fullyParallel: true,
  retries: 0,
  forbidOnly: Boolean(process.env.CI),
  timeout: 90_000,
  expect: { timeout: 15_000 },
  reporter: 'list',
  // A drag that begins while the canvas glides would miss its target.
  use: { viewport, contextOptions: { reducedMotion: 'reduce' }, screenshot: 'only-on-failure', launchOptions },
});
