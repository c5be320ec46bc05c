/**
 * All that may leave: an id, and for each feature a value and two scores. A `Value` can be made only
 * here, from the pack's own class names or a number within its bounds, so no text of a report can
 * take its place. Safe to import without TensorFlow.js.
 */
import { NOT_PRESENT, type Feature } from './pack.ts';

declare const checked: unique symbol;

export type Value = (string | number) & { readonly [checked]: true };

export interface Result {
  readonly value: Value;
  /** The reader's probability for the answer. */
  readonly answerScore: number;
  /** The classifier's for the value. */
  readonly classScore: number;
}

export interface BlindRow {
  readonly id: string;
  readonly features: Readonly<Record<string, Result>>;
}

export const NO_VALUE = NOT_PRESENT as Value;

/** Undefined unless the feature can have it. A number keeps one decimal, so it cannot carry much. */
export function valueOf({ classes, number }: Feature, given: string | number): Value | undefined {
  if (given === NOT_PRESENT) return NO_VALUE;
  if (typeof given === 'string') return classes.find(({ name }) => name === given)?.name as Value;
  const fits = classes.length === 0 && number && given >= number.min && given <= number.max;
  return fits ? (Number(given.toFixed(1)) as Value) : undefined;
}

/** Copies field by field, so that whatever else its argument holds stays behind. */
export function blindRecord({ id, features }: BlindRow): BlindRow {
  const results = Object.entries(features).map(([name, { value, answerScore, classScore }]) => {
    return [name, { value, answerScore: rounded(answerScore), classScore: rounded(classScore) }];
  });
  return { id, features: Object.fromEntries(results) as BlindRow['features'] };
}

/** For a table: `id`, then `er`, `er.answerScore`, `er.classScore` and so on. */
export function blindColumns(row: BlindRow): Record<string, string | number> {
  const { id, features } = blindRecord(row);
  const cells = Object.entries(features).flatMap(([name, result]) => [
    [name, result.value] as const,
    [`${name}.answerScore`, result.answerScore] as const,
    [`${name}.classScore`, result.classScore] as const,
  ]);
  return { id, ...Object.fromEntries(cells) };
}

function rounded(score: number): number {
  return Number(score.toFixed(3));
}
