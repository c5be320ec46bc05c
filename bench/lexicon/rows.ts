/** The rows on lexicons and context. They use no model. */
import type { Row } from '../harness/row.ts';
import { matchCommand, millionTerms } from './command.ts';
import { matching } from './matching.ts';
import { MACCROBAT, negation, SOCIAL_HISTORY } from './negation.ts';

const MATCH = { unit: 'MB/s', peerName: "spaCy's PhraseMatcher", model: 'none' } as const;
const NEGATION = { unit: '%', peerName: 'medspaCy', model: 'none', target: 1 } as const;

export const LEXICON_ROWS: Row[] = [
  { ...MATCH, name: 'match', target: 2, measure: matching },
  { ...MATCH, name: 'match:command', peerName: 'a floor of 1 MB/s', measure: matchCommand },
  {
    name: 'match:million-terms',
    unit: 'MB',
    peerName: 'a limit of 1 GB',
    model: 'none',
    target: 1,
    measure: millionTerms,
  },
  { ...NEGATION, name: 'negation', measure: (context) => negation(context, MACCROBAT, 'test') },
  {
    ...NEGATION,
    name: 'negation:train',
    measure: (context) => negation(context, MACCROBAT, 'train'),
  },
  {
    ...NEGATION,
    name: 'negation:social-history',
    measure: (context) => negation(context, SOCIAL_HISTORY, 'test'),
  },
];
