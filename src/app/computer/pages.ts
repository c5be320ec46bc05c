import { CHARACTERS_PER_TOKEN } from '../../tasks/classify/budget.ts';

export const PAGE_CHARACTERS = 3000;

/** A short trial is good for no more than two figures. */
export function roughly(amount: number): string {
  return amount.toLocaleString('en', { maximumSignificantDigits: 2 });
}

export function pagesAMinute(tokensASecond: number): string {
  return roughly((60 * tokensASecond * CHARACTERS_PER_TOKEN) / PAGE_CHARACTERS);
}
