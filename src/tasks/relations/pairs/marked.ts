/** A marked pair, as a row of a table gives it. Safe to import without TensorFlow.js. */
import { namesSource } from '../../../data/annotations/pairs.ts';
import type { Span } from '../../../data/annotations/types.ts';
import type { Document } from '../../../data/document.ts';
import { labelKey } from '../../../data/labels.ts';
import { nameKey } from '../../../data/names.ts';
import type { RelationOptions } from '../options.ts';
import type { Graph } from '../types.ts';

export const PAIRS_FILE = 'pairs.json';

/** The relation, if there is one, runs from the first span to the second. */
export type Pair = Document & { spans: [Span, Span] };
export type LabelledPair = Pair & { label: string };

type Naming = Pick<RelationOptions, 'unrelatedLabel'>;

/** Over `nameKey`s. */
const UNRELATED =
  /^(none|no|n|o|0|na|nil|null|false|neg|negative|unrelated|notrelated|no[nt]?(rel|relation|relationship|link|interaction))$/;

export function isPair(document: Document): document is Pair {
  return document.spans?.length === 2;
}

export function isLabelledPair(document: Document): document is LabelledPair {
  return isPair(document) && document.label !== undefined;
}

/** Whether these are rows of a table of pairs, and not notes that happen to mark two spans. */
export function arePairs(documents: readonly Document[]): boolean {
  const isRow = ({ spans = [], relations = [], events, label }: Document): boolean =>
    spans.length <= 2 && !events && relations.every((own) => own.label === label);
  return documents.some(isLabelledPair) && documents.every(isRow);
}

export function meansUnrelated(label: string, { unrelatedLabel }: Naming): boolean {
  if (unrelatedLabel !== undefined) return labelKey(label) === labelKey(unrelatedLabel);
  return UNRELATED.test(nameKey(label));
}

export function truthOf({ spans = [], label }: Document, naming: Naming): Graph {
  const isRelated = label !== undefined && !meansUnrelated(label, naming);
  return {
    spans: spans.map(({ start, end, label: type }) => ({ start, end, label: type })),
    relations: isRelated ? [{ from: 0, to: 1, label }] : [],
  };
}

/**
 * Pairs from one source are alike, so splits and intervals must treat them as one patient's. With no
 * patient, the source is the document that a column names, or else the text itself.
 */
export function withSource<Own extends Document>(pair: Own): Own {
  const named = Object.entries(pair.metadata ?? {}).find(([name]) => namesSource(name));
  return { ...pair, patient: pair.patient ?? named?.[1] ?? pair.text };
}
