import { AxeBuilder } from '@axe-core/playwright';
import { expect } from './fixture';

/** With `rules`, only those are checked. */
export async function expectAccessible(page, place, rules) {
  // The default mode opens a second page, which Electron cannot.
  const { violations } = await new AxeBuilder({ page })
    .setLegacyMode()
    .options({ resultTypes: ['violations'], ...(rules && { runOnly: rules }) })
    .analyze();
  const found = violations.flatMap(({ id, nodes }) =>
    nodes.slice(0, 3).map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`),
  );
  expect.soft(found, place).toEqual([]);
}
