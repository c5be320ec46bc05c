/** What people have said of reports: a column of classes for a feature, and marked answers. */
import type { Range } from '../../data/annotations/types.ts';
import type { Document } from '../../data/document.ts';
import { isPlaceholder, labelKey } from '../../data/labels.ts';
import { NO_VALUE, valueOf, type Value } from './blind.ts';
import { statedValue } from './decide.ts';
import { NOT_PRESENT, type Feature } from './pack.ts';
import type { Tagger } from './text/pieces.ts';
import { wordsOf } from './text/words.ts';

/** Stands for any label that names none of a feature's values. The label itself could be anything. */
export const UNKNOWN = Symbol('unknown label');

export type Truth = Value | typeof UNKNOWN;

export interface Mark extends Range {
  /** From a label such as `er=Positive`. */
  readonly value?: Truth;
}

/** The column that holds each feature's classes, where that is not named as the feature is. */
export type FeatureColumns = Readonly<Record<string, string>>;

/** The value that a label means, in any wording that a report might use. Undefined if it says none is known. */
export function readLabel(tagger: Tagger, cell: string): Truth | undefined {
  const { feature } = tagger;
  const key = labelKey(cell);
  if (key === labelKey(NOT_PRESENT)) return NO_VALUE;
  const named = feature.classes.find(({ name }) => labelKey(name) === key);
  if (named) return valueOf(feature, named.name);
  if (key === '' || isPlaceholder(cell)) return undefined;
  if (key === '-') return tagger.minus && statedValue(feature, tagger.minus);
  const unit = feature.classes.length === 0 ? feature.number?.unit : '+';
  // "t1c" is the "pT1c" of a report, and a HER2 score of 3 its "3+".
  for (const text of [cell.replace(/\.0$/, ''), `p${key}`, `${cell} ${unit}`]) {
    const pieces = tagger.tag(wordsOf(text));
    const piece = pieces.find(({ kind }) => !['name', 'filler', 'open'].includes(kind));
    if (piece?.kind === 'pending') return undefined;
    const stated = piece?.kind === 'negation' ? tagger.absence : piece?.stated;
    if (stated) return statedValue(feature, stated) ?? UNKNOWN;
  }
  return UNKNOWN;
}

/** As a classifier counts: a class's index, or the number of classes for no result. */
export function labelIndex({ classes }: Feature, truth: Truth | undefined): number | undefined {
  const index = [...classes.map(({ name }) => name), NOT_PRESENT].findIndex(
    (name) => name === truth,
  );
  return index < 0 ? undefined : index;
}

function columnOf(columns: FeatureColumns, feature: string): string {
  return Object.hasOwn(columns, feature) ? columns[feature] : feature;
}

/** Undefined if it is empty. A column's name may differ in case and spacing. */
export function cellOf({ metadata = {} }: Document, column: string): string | undefined {
  if (Object.hasOwn(metadata, column)) return metadata[column];
  return Object.entries(metadata).find(([name]) => labelKey(name) === labelKey(column))?.[1];
}

/** The spans labelled `er`, `er=Positive` or `er: Positive`. */
export function marksOf(tagger: Tagger, { spans = [] }: Document): Mark[] {
  return spans.flatMap(({ start, end, label }) => {
    const [name, ...rest] = label.split(/[=:]/);
    if (labelKey(name) !== tagger.feature.name) return [];
    return { start, end, value: readLabel(tagger, rest.join(':')) };
  });
}

/** A report's value for a feature: its cell, or else what its marks agree on. */
export function truthOf(
  tagger: Tagger,
  columns: FeatureColumns,
  document: Document,
): Truth | undefined {
  const cell = cellOf(document, columnOf(columns, tagger.feature.name));
  if (cell !== undefined) return readLabel(tagger, cell);
  const marked = new Set(marksOf(tagger, document).flatMap(({ value }) => value ?? []));
  return marked.size === 1 ? [...marked][0] : undefined;
}
