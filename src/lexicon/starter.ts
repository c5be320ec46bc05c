/** The lexicon that comes with Bedside. A language model wrote it. */
import { readSections } from '../text/sections.ts';
import type { Concept } from './types.ts';

export async function starterConcepts(): Promise<Concept[]> {
  const { default: text } = await import('./starter.txt?raw');
  return Array.from(readSections(text, 'the starter lexicon'), ({ heading: label, text: line }) => {
    const terms = line.split('|').map((term) => term.trim());
    const [name] = terms;
    return {
      code: `BEDSIDE:${name.toLowerCase().replace(/[^a-z0-9]+/g, '-')}`,
      name,
      label,
      terms,
    };
  });
}
