import MiniSearch from 'minisearch';
import type { ManualPage } from '$shared/manual';

const MOST_FOUND = 30;
const EXCERPT = { before: 60, after: 160 };

export interface Found {
  address: string;
  heading: string;
  page: string;
  /** The text around the first match. The pieces at odd places are the matches. */
  excerpt: string[];
}

/** `terms` are words of the manual as the index cut them, which may hold signs. */
function excerptOf(text: string, terms: string[]): string[] {
  const words = terms.map((term) => term.replace(/[$+^|]/g, '\\$&')).toSorted((a, b) => b.length - a.length);
  const match = new RegExp(`(?<!\\p{L})(${words.join('|')})`, 'iu');
  const first = Math.max(0, text.search(match));
  const start = first > EXCERPT.before ? text.lastIndexOf(' ', first - EXCERPT.before) + 1 : 0;
  const end = text.indexOf(' ', first + EXCERPT.after);
  const cut = end >= 0 && end < text.length - 1;
  return `${start > 0 ? '… ' : ''}${text.slice(start, cut ? end : undefined)}${cut ? ' …' : ''}`.split(match);
}

/** Finds the passages that hold every word, whole or as a beginning, best first. A typing slip is tried only if none does. */
export function searcher(pages: ManualPage[]): (query: string) => Found[] {
  const passages = pages.flatMap(({ title, passages }) => passages.map((passage) => ({ ...passage, page: title })));
  const index = new MiniSearch({
    fields: ['heading', 'page', 'text'],
    searchOptions: { prefix: true, combineWith: 'AND', boost: { heading: 3 } },
  });
  return (query) => {
    // Filled by the first search, so that the manual opens without waiting for it.
    if (index.documentCount === 0) index.addAll(passages.map((passage, id) => ({ ...passage, id })));
    const exact = index.search(query);
    return (exact.length > 0 ? exact : index.search(query, { fuzzy: 0.2 }))
      .slice(0, MOST_FOUND)
      .map(({ id, terms }) => {
        const { address, heading, page, text } = passages[id];
        return { address, heading, page, excerpt: excerptOf(text, terms) };
      });
  };
}
