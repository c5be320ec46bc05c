import { readFileSync } from 'node:fs';

/** The JavaScript on the library's page, by the file name in each block's first line. */
export function libraryExamples(): Record<string, string> {
  const page = readFileSync(new URL('../../../docs/library.md', import.meta.url), 'utf8');
  const blocks = [...page.matchAll(/^```js\r?\n(.*?)^```/gms)].map(([, code]) => code);
  return Object.fromEntries(blocks.map((code) => [/^\/\/ (\S+)/.exec(code)?.[1], code]));
}
