import { expect, type Page } from '@playwright/test';
import { viewport } from '../support/browser.ts';
import { layoutFaults } from './layout-faults.ts';

/** Checks the screen on a phone, a tablet and two laptops, once it has nothing left to load. */
export async function expectFits(page: Page, screen: string): Promise<void> {
  await expect(page.getByRole('status').filter({ hasText: /^Loading/ })).toHaveCount(0);
  for (const width of [390, 768, 1024, 1280]) {
    await page.setViewportSize({ width, height: 800 });
    await page.evaluate('new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)))');
    expect.soft(await page.evaluate(layoutFaults), `${screen} at ${width} px`).toEqual([]);
  }
  await page.setViewportSize(viewport);
}
