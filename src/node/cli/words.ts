import { traceOf } from '../../errors.ts';
import type { Block, Section } from '../../tasks/description.ts';

/** Keeps a label or a file name on one line, and unable to command the terminal. */
export function plain(text: string): string {
  return text.replace(/\p{Cc}+/gu, ' ');
}

/** Spells out control characters but for line breaks, as JSON does, so JSON keeps its meaning. */
export function inert(text: string): string {
  return text.replace(
    /[^\P{Cc}\n]/gu,
    (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** JavaScript's own messages of these kinds quote the value at fault, which may be a note. */
const QUOTING_FAULTS = ['SyntaxError', 'TypeError'];

/** The lines that tell of an error that nothing expected. */
export function describeFault(error: unknown): string[] {
  if (!(error instanceof Error)) return [`A value of type ${typeof error} was thrown.`];
  const [name, ...frames] = traceOf(error);
  const title = QUOTING_FAULTS.includes(name) ? name : `${name}: ${error.message}`;
  return [title, ...frames.map((frame) => `    ${frame}`)];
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
