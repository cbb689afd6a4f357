import { defineConfig } from '@playwright/test';
import browserTests from '../playwright.config.ts';

// An install downloads and builds, so it may take long on a slow network.
export default defineConfig(browserTests, { testMatch: '*.check.ts', timeout: 300_000, workers: 2 });
