// Renders docs/ for the window's Help. The table of pages in the README gives their order and parts.
import { readFileSync } from 'node:fs';
import { posix } from 'node:path';
import Slugger from 'github-slugger';
import { Marked, type Token, type Tokens } from 'marked';
import type { Plugin } from 'vite';
import type { Manual, ManualPage, Passage } from '../shared/manual';

const MODULE = 'virtual:manual';

const read = (path: string): string => readFileSync(new URL(`../${path}`, import.meta.url), 'utf8');

function plainText(token: Token): string {
  const joined = (tokens: Token[] = [], gap = ''): string => tokens.map(plainText).join(gap);
  if (token.type === 'html') return '';
  if (token.type === 'list') return joined(token.items, ' ');
  if (token.type === 'table')
    return (token as Tokens.Table).rows
      .map((row) => row.map((cell) => joined(cell.tokens)).join(' · ') + ' ·')
      .join(' ');
  if ('tokens' in token && token.tokens) return joined(token.tokens);
  return 'text' in token ? token.text : '';
}

/** Where a link on page `from` leads. Null if that is outside the manual, which the window cannot show. */
function addressOf(href: string, from: string): string | null {
  const link = /^(?:([\w-]+)\.md)?(#.+)?$/.exec(href);
  return link && (link[1] ?? from) + (link[2] ?? '');
}

/** Anchors are GitHub's, so that one link serves both there and in the window. */
export function renderPage(name: string, markdown: string): Omit<ManualPage, 'title'> {
  const slugger = new Slugger();
  const addresses = new Map<Token, string>();
  const marked = new Marked({
    renderer: {
      heading(token) {
        const tag = `h${token.depth}`;
        return `<${tag} data-address="${addresses.get(token)}" tabindex="-1">${this.parser.parseInline(token.tokens)}</${tag}>`;
      },
      link({ href, tokens }) {
        const [address, text] = [addressOf(href, name), this.parser.parseInline(tokens)];
        return address ? `<a href="#/${address}">${text}</a>` : text;
      },
    },
  });
  const tokens = marked.lexer(markdown);
  const passages: Passage[] = [];
  for (const token of tokens) {
    const text = plainText(token).replace(/\s+/g, ' ');
    if (token.type === 'heading') {
      const address = passages.length === 0 ? name : `${name}#${slugger.slug(text)}`;
      addresses.set(token, address);
      passages.push({ address, heading: text, depth: token.depth, text: '' });
    } else if (text) passages[passages.length - 1].text += `${text} `;
  }
  return { name, html: marked.parser(tokens), passages };
}

const about = ({ version, description }: Record<string, string>): string => `# About Coppice

Version ${version}

${description}. It makes no network request, and your data stays on the computer where it runs.

The sample tables are [credited to those who collected them](file-formats.md#samples).
The licences of the libraries and the font are in [NOTICES.txt](packages.md#what-is-inside).`;

export function readManual(): Manual {
  const project = JSON.parse(read('package.json'));
  const { rows } = new Marked()
    .lexer(read('README.md'))
    .find((token) => token.type === 'table' && token.header[0].text === 'Part') as Tokens.Table;
  const parts: Manual['parts'] = [];
  for (const [part, page] of rows) {
    const { href, text: title } = page.tokens[0] as Tokens.Link;
    if (part.text) parts.push({ title: part.text, pages: [] });
    parts[parts.length - 1].pages.push({ title, ...renderPage(posix.basename(href, '.md'), read(href)) });
  }
  parts[0].pages.push({ title: 'About Coppice', ...renderPage('about', about(project)) });
  return { version: project.version, parts };
}

/** `import manual from 'virtual:manual'` gives the rendered pages, so the window needs no Markdown parser. */
export const manual: Plugin = {
  name: 'manual',
  resolveId: (id) => (id === MODULE ? `\0${MODULE}` : undefined),
  load: (id) => (id === `\0${MODULE}` ? `export default ${JSON.stringify(readManual())};` : undefined),
};
