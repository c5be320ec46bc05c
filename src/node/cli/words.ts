import type { Block, Section } from '../../tasks/description.ts';

/** Keeps a label or a file name on one line, and unable to command the terminal. */
export function plain(text: string): string {
  return text.replace(/\p{Cc}+/gu, ' ');
}

export function duration(seconds: number): string {
  const whole = Math.ceil(seconds);
  const minutes = Math.floor(whole / 60);
  if (minutes === 0) return `${whole} s`;
  if (minutes < 60) return `${minutes} min ${whole % 60} s`;
  return `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

/** Indented rows whose columns line up. */
export function table(rows: readonly (readonly string[])[]): string {
  const cells = rows.map((row) => row.map(plain));
  const widths = cells[0].map((_, i) => Math.max(...cells.map((row) => row[i].length)));
  return cells
    .map((row) => `  ${row.map((cell, i) => cell.padEnd(widths[i])).join('   ')}`.trimEnd())
    .join('\n');
}

export function paragraphs(blocks: readonly Block[]): string {
  return blocks
    .map((block) => (typeof block === 'string' ? plain(block) : table(block)))
    .join('\n\n');
}

export function sections(all: readonly Section[]): string {
  return all.map(({ title, blocks }) => `${title}\n${paragraphs(blocks)}`).join('\n\n');
}
