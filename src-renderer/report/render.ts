import { render } from 'svelte/server';
import type { ReportRenderer } from '$shared/report';
import { registerContext, type Registered } from '../components/table-register';
import { contentsOf } from './contents';
import ReportPage from './ReportPage.svelte';

/** What main runs to make a report without a browser. */
export const renderer: ReportRenderer = {
  page(data, choices) {
    const contents = contentsOf(data, choices);
    const { head, body } = render(ReportPage, { props: { contents } });
    return { head, body, contents };
  },

  async tables(data, choices) {
    const tables: Registered[] = [];
    const props = { contents: contentsOf(data, choices) };
    await render(ReportPage, { props, context: registerContext(tables) });
    return Promise.all(tables.map(async ({ headings, rows }) => ({ headings, rows: await rows() })));
  },
};
