import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { format } from 'prettier';
import { expect, it } from 'vitest';
import { createProgram } from './program.ts';

const PAGE = fileURLToPath(new URL('../../../docs/command-line.md', import.meta.url));
const MARK = '<!-- "npm run docs" writes the rest of this page. -->';

function reference(): string {
  const program = createProgram();
  const commands = program.commands.flatMap((own) => (own.commands.length ? own.commands : [own]));
  const nameOf = (command) =>
    command.parent === program ? command.name() : `${command.parent.name()} ${command.name()}`;
  const row = (...cells: string[]) =>
    `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
  const usages = commands.map((command) => {
    const operands = command.registeredArguments.map((argument) => ` <${argument.name()}>`);
    return row(`\`bedside ${nameOf(command)}${operands.join('')}\``, command.description());
  });
  const takers = new Map<string, string[]>();
  for (const command of commands) {
    for (const { flags, description } of command.options.filter(({ hidden }) => !hidden)) {
      const key = JSON.stringify([`\`${flags}\``, description]);
      takers.set(key, [...(takers.get(key) ?? []), nameOf(command)]);
    }
  }
  const options = [...takers.keys()].sort().map((key) => {
    const [flags, description] = JSON.parse(key);
    return row(flags, takers.get(key)!.join(', '), description);
  });
  return [
    '## Commands\n',
    row('Command', 'What it does'),
    row('-', '-'),
    ...usages,
    '\n## Options\n',
    row('Option', 'Commands', 'Meaning'),
    row('-', '-', '-'),
    ...options,
  ].join('\n');
}

it('has a current reference page ("npm run docs" rewrites it)', async () => {
  const [prose] = readFileSync(PAGE, 'utf8').split(MARK);
  const tables = await format(reference(), { parser: 'markdown' });
  await expect(`${prose}${MARK}\n\n${tables}`).toMatchFileSnapshot(PAGE);
});

it.each(['predict', 'serve', 'kit'])(
  'takes a flag for scoring in %s, without offering it',
  (name) => {
    const command = createProgram().commands.find((each) => each.name() === name)!;
    expect(command.helpInformation()).not.toContain('--feature');
    expect(command.parseOptions(['--feature', 'er=ER']).unknown).toEqual([]);
  },
);
