/** One report's result for one feature, and how much it needs a second look. */
import { NO_VALUE, valueOf, type Value } from '../../../tasks/features/blind.ts';
import { decide, passes, sureness } from '../../../tasks/features/decide.ts';
import type { Decision, Finding, Thresholds } from '../../../tasks/features/decide.ts';
import type { Feature } from '../../../tasks/features/pack.ts';
import type { Correction } from './records.ts';

export interface Cell extends Decision {
  readonly findings: readonly Finding[];
  /** From 0 to 1. */
  readonly doubt: number;
  /** The report gives different results. */
  readonly isMixed: boolean;
  /** A person has given or confirmed its value. */
  readonly isChecked: boolean;
}

/** From here a cell is flagged. */
export const DOUBTFUL = 0.3;
const MIXED = 0.5;

export function cellOf(
  feature: Feature,
  findings: readonly Finding[],
  thresholds: Thresholds,
  correction: Correction | undefined,
): Cell {
  const decision = decide(feature, findings, thresholds);
  const values = new Set(findings.filter((own) => passes(own, thresholds)).map((own) => own.value));
  const isMixed = values.size > 1;
  const value = correction && correctedValue(feature, correction);
  if (value !== undefined) {
    const finding = findings.find((own) => own.value === value) ?? decision.finding;
    const sure = { answerScore: 1, classScore: 1, doubt: 0 };
    return { value, ...sure, finding, findings, isMixed, isChecked: true };
  }
  // With no value, the doubt is that the nearest finding was a result after all.
  const best = decision.finding ? sureness(decision.finding) : 0;
  const doubt = Math.max(decision.value === NO_VALUE ? best : 1 - best, isMixed ? MIXED : 0);
  return { ...decision, findings, doubt, isMixed, isChecked: false };
}

/** A renamed class has its old name as a phrase. One that has left the pack corrects nothing. */
function correctedValue(feature: Feature, { value }: Correction): Value | undefined {
  const renamed = feature.classes.find(({ phrases }) => phrases.some((own) => own === value));
  return valueOf(feature, renamed?.name ?? value);
}

/** The user may have read a value elsewhere in the report, so the words shown do not always mean it. */
export function correctionOf({ finding, value: shown }: Cell, value: Value): Correction {
  const isAbout = finding && (value === finding.value || value === NO_VALUE || shown !== NO_VALUE);
  return { value, ...(isAbout && { answer: finding.answer }) };
}
