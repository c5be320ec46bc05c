/** The text of a note that a record system sends as HTML, with its lines and table rows. */
import { Parser } from 'htmlparser2';
import { superscript } from '../words.ts';

const BLOCK = /^(p|div|li|tr|h[1-6]|pre|table|ul|ol|dt|dd|section|blockquote|hr)$/;
const UNSEEN = /^(script|style|title)$/;

export function htmlText(html: string): string {
  const lines = [''];
  const open: string[] = [];
  const add = (text: string): void => void (lines[lines.length - 1] += text);
  const endLine = (): void => void (/\S/.test(lines[lines.length - 1]) && lines.push(''));
  new Parser({
    onopentagname(tag) {
      open.push(tag);
      if (tag === 'br') lines.push('');
      else if (BLOCK.test(tag)) endLine();
    },
    ontext(text) {
      if (UNSEEN.test(open.at(-1) ?? '')) return;
      const spaced = open.includes('pre') ? text : text.replace(/[ \t\r\n]+/g, ' ');
      add(open.includes('sup') ? superscript(spaced) : spaced);
    },
    onclosetag(tag) {
      open.pop();
      if (tag === 'td' || tag === 'th') add('\t');
      else if (BLOCK.test(tag)) endLine();
    },
  }).end(html);
  return lines
    .map((line) => line.trim())
    .join('\n')
    .trim();
}
