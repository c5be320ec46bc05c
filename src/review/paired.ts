/** Two runs on the same test notes, where only the notes on which they differ tell them apart. */
import { sum } from '../numbers.ts';
import type { Answer } from './answers.ts';
import { signFlip } from './chance.ts';
import { byPatient, shareOf, type Share } from './share.ts';

export interface Paired {
  readonly shared: number;
  readonly shares: readonly [Share, Share];
  /** How many notes each got right and the other wrong. */
  readonly alone: readonly [number, number];
  /** The chance of so lopsided a result between equally good models. */
  readonly p: number;
}

export function pair(first: readonly Answer[], second: readonly Answer[]): Paired {
  const others = new Map(second.map(({ position, right }) => [position, right]));
  const shared = first.flatMap(({ position, patient, right }) => {
    const other = others.get(position);
    return other === undefined ? [] : { patient, right, other, lead: +right - +other };
  });
  const leading = (by: number): number => shared.filter(({ lead }) => lead === by).length;
  return {
    shared: shared.length,
    shares: [
      shareOf(shared),
      shareOf(shared.map(({ patient, other }) => ({ patient, right: other }))),
    ],
    alone: [leading(1), leading(-1)],
    p: signFlip(byPatient(shared).map((notes) => sum(notes, ({ lead }) => lead))),
  };
}
