import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { Marked } from 'marked';
import { expect, test } from 'vitest';
import { LEARNERS } from '$shared/learners';
import { isNested } from '$shared/settings';
import { readManual, renderPage } from '../../.ci/manual';
import { inProject } from '../../.ci/set-up.mjs';
import { searcher } from '../../src-renderer/help/search';
import { TOPICS } from '../../src-renderer/help/topics';

const marked = new Marked();
const docs = readdirSync(inProject('docs')).filter((name) => name.endsWith('.md'));
const files = ['README.md', ...docs.map((name) => `docs/${name}`)].map((path) => {
  const markdown = readFileSync(inProject(path), 'utf8');
  return { path, markdown, tokens: marked.lexer(markdown) };
});
const pages = readManual().parts.flatMap((part) => part.pages);
const addresses = new Set(pages.flatMap(({ passages }) => passages.map(({ address }) => address)));

test('the README lists every page', () => {
  expect(pages.map(({ name }) => `${name}.md`).toSorted()).toEqual(['about.md', ...docs].toSorted());
});

test('every link and anchor resolves, and every path of the project that is named exists', () => {
  const own = renderPage('README', files[0].markdown).passages.map(({ address }) => address);
  const broken = [];
  for (const { path, tokens } of files) {
    marked.walkTokens(tokens, ({ type, href, text }) => {
      if (type === 'codespan' && /^(shared|src-main|src-renderer|test|\.ci)\/[\w./-]+$/.test(text)) {
        if (!existsSync(inProject(text))) broken.push(`${path}: ${text}`);
      }
      if ((type !== 'link' && type !== 'image') || /^https?:/.test(href)) return;
      const [file, anchor] = href.split('#');
      const target = file ? posix.join(posix.dirname(path), file) : path;
      const address = `${posix.basename(target, '.md')}#${anchor}`;
      if (!existsSync(inProject(target)) || (anchor && !addresses.has(address) && !own.includes(address)))
        broken.push(`${path}: ${href}`);
    });
  }
  expect(broken).toEqual([]);
});

test('every link in the window, and the topic of every screen, is in the manual', () => {
  const links = pages.flatMap(({ html }) => [...html.matchAll(/href="#\/(.*?)"/g)].map(([, address]) => address));
  const topics = Object.values(TOPICS).flatMap(({ page, tabs }) => [page, ...Object.values(tabs)]);
  expect(links.length).toBeGreaterThan(100);
  expect([...links, ...topics].filter((address) => !addresses.has(address))).toEqual([]);
});

/** The rows of the table after `<!-- settings: KIND -->`. */
function documented(kind) {
  const tokens = files.flatMap((file) => file.tokens).filter(({ type }) => type !== 'space');
  const mark = tokens.findIndex(({ raw }) => raw.trim() === `<!-- settings: ${kind} -->`);
  if (mark < 0) return [];
  return tokens[mark + 1].rows.map(([label, key, initial, meaning]) => ({
    label: label.text,
    key: key.tokens[0].text,
    initial: initial.tokens[0].text,
    meaning: meaning.text,
  }));
}

test.each(Object.entries(LEARNERS))('the settings of %s are documented as they are', (kind, { settings }) => {
  const own = documented(kind);
  const rows = [...own, ...documented('shared')];
  expect(Object.keys(settings)).toEqual(expect.arrayContaining(own.map(({ key }) => key)));
  for (const [key, { label, initial, options = {} }] of Object.entries(settings)) {
    if (isNested(key)) continue;
    const row = rows.find((candidate) => candidate.key === key);
    expect(row, key).toMatchObject({ label, initial: String(initial) });
    for (const option of Object.keys(options)) if (option !== initial) expect(row.meaning).toContain(`\`${option}\``);
  }
});

test('search finds beginnings, keys and slips, and takes any text', () => {
  const search = searcher(pages);
  const [first] = search('monot constr');
  expect(first.address).toBe('boosting#monotone-constraints');
  expect(first.excerpt[1]).toMatch(/^constr/);
  expect(search('huberDelta').map(({ address }) => address)).toContain('tree#settings');
  expect(search('proximitees').map(({ address }) => address)).toContain('forest#proximities');
  for (const text of ['+', '^', '$12', '=1+1', '([\\', '__proto__']) expect(() => search(text)).not.toThrow();
  expect(search('zzzzzz')).toEqual([]);
});
