export const OPEN = Symbol('{');
export const CLOSE = Symbol('}');
export const MISSING = Symbol('?');

/** The marks are symbols, since in quotes they are words like any other. */
export type Token = string | typeof OPEN | typeof CLOSE | typeof MISSING;

const MARKS = new Map<string, Token>([
  ['{', OPEN],
  ['}', CLOSE],
  ['?', MISSING],
]);
const ESCAPES = new Map(Object.entries({ n: '\n', r: '\r', t: '\t' }));

export const isWord = (token: Token | undefined): token is string => typeof token === 'string';

/** The words of a line, up to any comment. Spaces and commas alike part them. Null if a quote is left open. */
export function tokensOf(line: string): Token[] | null {
  const tokens: Token[] = [];
  const next = /['"%{}]|[^ \t,%{}]+/g;
  for (let found: string | undefined; (found = next.exec(line)?.[0]) && found !== '%';) {
    if (found !== "'" && found !== '"') {
      tokens.push(MARKS.get(found) ?? found);
      continue;
    }
    let end = next.lastIndex;
    while (end < line.length && line[end] !== found) end += line[end] === '\\' ? 2 : 1;
    if (end >= line.length) return null;
    tokens.push(
      line.slice(next.lastIndex, end).replace(/\\(.)/g, (_, letter: string) => ESCAPES.get(letter) ?? letter),
    );
    next.lastIndex = end + 1;
  }
  return tokens;
}
