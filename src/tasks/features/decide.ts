/** From a report's findings to its one result. Safe to import without TensorFlow.js. */
import type { Range } from '../../data/annotations/types.ts';
import { NO_VALUE, valueOf, type Result, type Value } from './blind.ts';
import { wordingsOf, type Feature } from './pack.ts';
import type { Stated } from './text/pieces.ts';

/** What one passage says: its likeliest value, however unlikely, and where it says so. */
export interface Finding extends Result {
  readonly answer: Range;
  readonly sentence: Range;
}

export interface Thresholds {
  readonly answerThreshold: number;
  readonly classThreshold: number;
}

export interface Decision extends Result {
  /** The finding that gave the value or, with no value, the one that came nearest. */
  readonly finding?: Finding;
}

/** The most severe of the findings that reach both thresholds. */
export function decide(
  feature: Feature,
  findings: readonly Finding[],
  thresholds: Thresholds,
): Decision {
  const bySeverity = (a: Finding, b: Finding): number =>
    severity(feature, b.value) - severity(feature, a.value);
  const ranked = findings.toSorted((a, b) => sureness(b) - sureness(a));
  const finding = ranked
    .filter((each) => passes(each, thresholds))
    .sort(bySeverity)
    .at(0);
  if (finding) {
    const { value, answerScore, classScore } = finding;
    return { value, answerScore, classScore, finding };
  }
  const nearest = ranked.at(0);
  const { answerScore = 0, classScore = 0 } = nearest ?? {};
  return { value: NO_VALUE, answerScore, classScore: 1 - classScore, finding: nearest };
}

export function passes({ answerScore, classScore }: Result, thresholds: Thresholds): boolean {
  return answerScore >= thresholds.answerThreshold && classScore >= thresholds.classThreshold;
}

export function sureness({ answerScore, classScore }: Result): number {
  return answerScore * classScore;
}

function severity({ classes }: Feature, value: Value): number {
  return typeof value === 'number' ? value : classes.findIndex(({ name }) => name === value);
}

/** What the pack itself makes of a result. */
export function statedValue(feature: Feature, stated: Stated): Value | undefined {
  const { classes } = feature;
  if ('phrase' in stated) {
    const index = classes.findIndex((own) => wordingsOf(own).includes(stated.phrase));
    return classValue(feature, index, stated.denied);
  }
  const { number, isLess } = stated;
  if (classes.length === 0) return valueOf(feature, number);
  const [band] = classes
    .filter(({ from = Infinity }) => (isLess ? number > from : number >= from))
    .sort((a, b) => (b.from ?? 0) - (a.from ?? 0))
    .map(({ name }) => valueOf(feature, name));
  return band;
}

/** Undefined for the denial of a class that has no opposite. */
export function classValue(feature: Feature, index: number, denied: boolean): Value | undefined {
  const name = feature.classes[index][denied ? 'denied' : 'name'];
  return name === undefined ? undefined : valueOf(feature, name);
}
