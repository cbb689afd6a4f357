import { AxeBuilder } from '@axe-core/playwright';
import { expect, type Page } from '@playwright/test';

const isInTransition = 'document.getAnimations().some((animation) => animation instanceof CSSTransition)';

/** Runs axe on the page as it stands, light and dark. A serious or critical violation fails the test, at its end. */
export async function expectAccessible(page: Page, screen: string): Promise<void> {
  for (const colorScheme of ['light', 'dark'] as const) {
    await page.emulateMedia({ colorScheme });
    // Colours are measured, so none may be halfway through a transition.
    await expect.poll(() => page.evaluate(isInTransition)).toBe(false);
    const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ['violations'] });
    // A theme changes nothing but colours.
    if (colorScheme === 'dark') axe.withRules(['color-contrast', 'link-in-text-block']);
    const found = (await axe.analyze()).violations
      .filter(({ impact }) => impact === 'serious' || impact === 'critical')
      .flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html}\n${failureSummary}`));
    expect.soft(found, `${screen}, ${colorScheme}`).toEqual([]);
  }
}
