/** A classifier's answer as a line of a list, and as columns of a table. */
import type { ClassPrediction } from '../../../tasks/classify/types.ts';

export function answerOf({ label, labels }: ClassPrediction): readonly string[] {
  return labels ?? [label];
}

export function listLabels(labels: readonly string[]): string {
  return labels.join('; ') || 'None of the labels';
}

export function briefAnswer(prediction?: ClassPrediction, correction?: readonly string[]): string {
  if (correction) return `✓ ${listLabels(correction)}`;
  if (!prediction) return '';
  return `${prediction.review ? 'Review: ' : ''}${listLabels(answerOf(prediction))}`;
}

export function answerRow(
  prediction: ClassPrediction,
  correction?: readonly string[],
): Record<string, unknown> {
  const { scores, review, unfamiliar, labels } = prediction;
  const cell = (answer?: readonly string[]): unknown => (labels ? answer : answer?.[0]);
  return {
    [labels ? 'labels' : 'label']: cell(answerOf(prediction)),
    review,
    unfamiliar,
    confirmed: cell(correction),
    scores,
  };
}
