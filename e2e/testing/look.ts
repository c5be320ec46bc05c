import { readFileSync } from 'node:fs';
import { expect, test, type Page } from '@playwright/test';
import type Axe from 'axe-core';

declare const axe: typeof Axe;

const AXE = readFileSync(new URL(import.meta.resolve('axe-core/axe.min.js')), 'utf8');

/** The two themes differ only in their colours. */
const RULES = { dark: ['color-contrast', 'link-in-text-block'], light: undefined };

/**
 * Has axe check the page, light and dark. Outside CI it leaves a screenshot of each in
 * `test-results`.
 */
export async function look(page: Page, name: string) {
  // Once for each page, since compiling axe takes longer than most checks.
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(AXE);
  for (const colorScheme of ['dark', 'light'] as const) {
    await page.emulateMedia({ colorScheme });
    const path = test.info().outputPath(`${name}-${colorScheme}.png`);
    if (!process.env.CI) await page.screenshot({ path, fullPage: true });
    const found = await page.evaluate(async (runOnly) => {
      const { violations } = await axe.run({ runOnly, resultTypes: ['violations'] });
      return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
    }, RULES[colorScheme]);
    expect.soft(found, `${name}, ${colorScheme}`).toEqual([]);
  }
}
