import { dirname, relative, resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import svelte from 'eslint-plugin-svelte';
import globals from 'globals';
import ts from 'typescript-eslint';

const ROOT = dirname(fileURLToPath(import.meta.url));

const ENGINE = ['shared/', 'src-main/engine/'];
const IO = [...ENGINE, 'src-main/io/', 'node:'];
// Main never computes, so it has no way to the engine; it reaches the utility process only by messages.
const APP = ['shared/', 'src-main/io/', 'src-main/app/', 'node:', 'package.json'];
const LEARNERS = 'src-main/engine/learners/';

/** What each folder may import besides itself and ordinary packages. The first entry that fits a file is its layer. */
const LAYERS = [
  { folder: 'shared/', may: [] },
  // Scoring imports no training code, directly or through the parts that it is built from.
  { folder: 'src-main/engine/model/', may: ENGINE, never: [LEARNERS] },
  { folder: 'src-main/engine/trees/', may: ENGINE, never: [LEARNERS] },
  { folder: 'src-main/engine/table/', may: ENGINE, never: [LEARNERS] },
  { folder: 'src-main/engine/', may: ENGINE },
  { folder: 'src-main/io/', may: IO, never: [LEARNERS] },
  { folder: 'src-main/worker/', may: [...IO, 'package.json'] },
  { folder: 'src-main/app/', may: APP },
  { folder: 'src-main/hosts/electron/', may: [...APP, 'electron'] },
  { folder: 'src-main/hosts/browser/', may: APP },
  { folder: 'src-main/hosts/cli/', may: APP },
  { folder: 'src-renderer/', may: ['shared/'] },
];

const inProject = (path) => relative(ROOT, path).replaceAll(sep, '/');

/** An import as a path in the project or the name of a runtime; null for an ordinary package. */
function destination(source, file) {
  if (source.startsWith('.')) return `${inProject(resolve(dirname(file), source))}/`;
  if (source.startsWith('$shared/')) return `${inProject(resolve(ROOT, source.slice(1)))}/`;
  return /^(node:|electron(\/|$))/.test(source) ? source : null;
}

const importDirections = {
  meta: { type: 'problem', messages: { wrong: '{{folder}} may not import "{{source}}".' } },
  create(context) {
    const layer = LAYERS.find(({ folder }) => inProject(context.filename).startsWith(folder));
    if (!layer) return {};
    const { folder, may, never = [] } = layer;
    const check = ({ source }) => {
      const to = typeof source?.value === 'string' && destination(source.value, context.filename);
      const among = (prefixes) => prefixes.some((prefix) => to.startsWith(prefix));
      if (to && (among(never) || !among([folder, ...may]))) {
        context.report({ node: source, messageId: 'wrong', data: { folder, source: source.value } });
      }
    };
    return { 'ImportDeclaration, ImportExpression, ExportNamedDeclaration, ExportAllDeclaration': check };
  },
};

export default defineConfig(
  globalIgnores(['dist', 'release', 'test-results', 'playwright-report']),
  js.configs.recommended,
  ts.configs.recommended,
  svelte.configs.recommended,
  {
    plugins: { coppice: { rules: { 'import-directions': importDirections } } },
    rules: {
      'coppice/import-directions': 'error',
      eqeqeq: 'error',
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
    },
  },
  {
    files: ['{shared,src-main,src-renderer}/**'],
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
  {
    // A promise that nobody handles crashes a Node process, and hangs a job in Electron's utility process.
    files: ['src-main/**/*.ts'],
    // AssemblyScript has types of its own, which TypeScript cannot check.
    ignores: ['**/*.as.ts'],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: ROOT } },
    rules: { '@typescript-eslint/no-floating-promises': 'error', '@typescript-eslint/await-thenable': 'error' },
  },
  {
    files: ['**/*.svelte', '**/*.svelte.ts'],
    languageOptions: { parserOptions: { parser: ts.parser }, globals: globals.browser },
    // The type check knows the names that exist, types among them.
    rules: { 'no-undef': 'off' },
  },
  // AssemblyScript never coerces, and `==` is its usual spelling.
  { files: ['**/*.as.ts'], rules: { eqeqeq: 'off' } },
  { files: ['**/*.{js,mjs,cjs}'], languageOptions: { globals: globals.node } },
);
