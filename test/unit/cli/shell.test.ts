import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { commandText } from '$shared/shell';

const WORDS = [
  ...['plain', 'two words', '', 'a,b', 'a=b', '=ls', '1kb', '1e3', '0.10', '007', '0.3', '~', '*', '#', '@a', '%PATH%'],
  ...['--target=-x.y', '--set', '$HOME', '$(echo a)', '`echo a`', '!!', '{a,b}', 'a;b|c&d', 'C:\\My data\\', 'é漢😀'],
  ...[
    "'); drop table t; --",
    '</script>',
    'say "a"',
    '{"a":"b\\"c"}',
    '‘a’‚‛“b”„',
    'a\nb\n',
    "\t'$a`“\r\n\x1b[201~\x85",
  ],
];
const ECHO = ['node', '-p', 'JSON.stringify(process.argv.slice(1))'];

const has = (program) => !spawnSync(program, ['--version']).error;

for (const [shell, program] of [
  ['posix', 'sh'],
  ['powershell', 'pwsh'],
]) {
  test.skipIf(!has(program))(`${program} hands on every word as it is`, () => {
    const text = commandText([ECHO, WORDS.slice(0, 9), WORDS.slice(9)], shell);
    expect(text).not.toMatch(/[^\P{Cc}\n]/u);
    const { stdout, stderr } = spawnSync(program, ['-c', text], { encoding: 'utf8' });
    expect(stderr).toBe('');
    expect(JSON.parse(stdout)).toEqual(WORDS);
  });
}
