import { AxeBuilder } from '@axe-core/playwright';
import { expect } from './fixture';

/** With `rules`, only those are checked; with `within`, only what that selector finds. */
export async function expectAccessible(page, place, { rules, within } = {}) {
  // Loading axe takes longer than a scan, so a page that has it is given an empty script in its place.
  const axeSource = (await page.evaluate(() => 'axe' in globalThis)) ? ';' : undefined;
  // The default mode opens a second page, which Electron cannot.
  const builder = new AxeBuilder({ page, axeSource })
    .setLegacyMode()
    .options({ resultTypes: ['violations'], ...(rules && { runOnly: rules }) });
  const { violations } = await (within ? builder.include(within) : builder).analyze();
  const found = violations.flatMap(({ id, nodes }) =>
    nodes.slice(0, 3).map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`),
  );
  expect.soft(found, place).toEqual([]);
}
