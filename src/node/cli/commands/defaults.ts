import { DEFAULT_CUES } from '../../../context/cues.ts';
import { writeTable } from '../../../data/write.ts';
import { DEFAULT_SEMANTIC_TYPES } from '../../../lexicon/semantic-types.ts';
import { starterConcepts } from '../../../lexicon/starter.ts';

export async function printDefaults(name: string): Promise<void> {
  if (name !== 'lexicon') {
    process.stdout.write(name === 'cues' ? DEFAULT_CUES : DEFAULT_SEMANTIC_TYPES);
    return;
  }
  const rows = (await starterConcepts()).map(({ code, label, terms: [term, ...others] }) => ({
    code,
    term,
    label,
    synonyms: others.join(' | '),
  }));
  for await (const line of writeTable(rows, 'csv')) process.stdout.write(line);
}
