import type { Span } from '../../src/data/annotations/types.ts';
import type { Concept } from '../../src/lexicon/types.ts';
import { startPython } from '../harness/python.ts';
import type { Remote } from '../harness/remote.ts';
import type { Context } from '../harness/row.ts';
import type { Timed } from '../shared/timed.ts';

interface Spacy {
  load(concepts: Concept[], texts: string[]): null;
  match(): Timed<number>;
  negated(notes: { text: string; spans: Span[] }[]): boolean[][];
}

export function startSpacy(context: Context): Promise<Remote<Spacy>> {
  return startPython<Spacy>(context, {
    file: 'concepts_spacy.py',
    packages: ['spacy', 'medspacy'],
    environment: 'spacy',
  });
}
