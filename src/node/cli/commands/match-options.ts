/** The flags that name lexicons and cues, for every command that finds concepts. */
import { Option } from 'commander';
import type { Cues } from '../../../context/cues.ts';
import type { Lexicon } from '../../../lexicon/lexicon.ts';

export interface LexiconFlags {
  lexicon?: string[];
  semanticTypes?: string;
  cues?: string;
}

export const lexiconOptions = [
  new Option(
    '--lexicon <FILE...>',
    'OBO files, tables or lists of terms, UMLS\'s MRCONSO.RRF with MRSTY.RRF, or "starter". LABEL=FILE gives all of a file one label. Default: starter.',
  ),
  new Option(
    '--semantic-types <FILE>',
    'Which semantic types are problems, treatments and tests. `bedside defaults semantic-types` prints one to edit.',
  ),
];

export const cuesOption = new Option(
  '--cues <FILE>',
  'The cues for negation and other context. `bedside defaults cues` prints them to edit.',
);

// Both load their code on demand, which keeps --help quick.
export async function openLexicon(flags: LexiconFlags): Promise<Lexicon> {
  const { say } = await import('../terminal.ts');
  const { openLexiconFiles } = await import('../../lexicon-files.ts');
  return openLexiconFiles(flags.lexicon, { semanticTypes: flags.semanticTypes, warn: say });
}

export async function openCues(flags: LexiconFlags): Promise<Cues> {
  return (await import('../../lexicon-files.ts')).openCuesFile(flags.cues);
}
