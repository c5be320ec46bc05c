/** What the readers share: how a file's entry becomes a concept. */
import type { Report } from '../data/annotations/types.ts';
import { collapseSpaces } from '../data/words.ts';
import { detach } from '../text/remember.ts';
import type { SemanticTypes } from './semantic-types.ts';
import type { Concept } from './types.ts';

export interface Reading {
  readonly report: Report;
  readonly categoryOf: SemanticTypes;
  /** For every concept, whatever its file says. */
  readonly label?: string;
}

/** What terminologies add to a term and no note does. */
const TAG =
  / ?(?:\((?:disorder|finding|procedure|substance|product|situation|event|diagnosis|symptom|morphologic abnormality|observable entity|regime\/therapy|qualifier value|medicinal product)\)|\[(?:ambiguous|dup|obs|disease\/finding)\]|,? NOS\b|, unspecified$)|^\[[A-Z]\] ?/gi;

/** The first term is the name. There is no concept if all are empty. */
export function toConcept(
  code: string,
  label: string,
  written: readonly string[],
): Concept | undefined {
  const tidy = new Set(written.map((term) => collapseSpaces(term).replace(TAG, '')));
  tidy.delete('');
  const terms = Array.from(tidy, detach);
  const [name] = terms;
  return terms.length === 0 ? undefined : { code: detach(code.trim()) || name, name, label, terms };
}

const HINTS: [label: string, pattern: RegExp][] = [
  [
    'treatment',
    /\b(?:drug\w*|medica(?:tion|ment)s?|medicines?|treatments?|rxnorm|rxcui|chebi|dron|maxo|atc|bnf|opcs)\b/,
  ],
  [
    'problem',
    /\b(?:diseases?|disorders?|diagnos[ei]s|symp(?:toms?)?|problems?|conditions?|phenotypes?|icd\d*|doid|mondo|hpo?|ordo|orpha\w*)\b/,
  ],
  ['test', /\b(?:tests?|labs?|laboratory|investigations?|loinc)\b/],
];
const UNCATEGORISED = 'concept';

/** The category of a file that gives none, from the first of `clues` to suggest one. */
export function guessLabel(name: string, clues: readonly string[], report: Report): string {
  for (const clue of [...clues, name.replace(/^.*[/\\]/, '')]) {
    const words = clue.toLowerCase().replace(/[^a-z0-9]+/g, ' ');
    const hint = HINTS.find(([, pattern]) => pattern.test(words));
    if (hint) return hint[0];
  }
  report.warn(
    `${name} does not say what its terms are, so they are labelled "${UNCATEGORISED}"; put "problems", "treatments" or "tests" in its name, or give a table a "label" column.`,
  );
  return UNCATEGORISED;
}
