/** Cuts chosen phrases out of the histories that a model learns from. */
import { count } from '../../count.ts';
import { joinNotes, splitNotes, type History } from '../../data/history.ts';
import { UserError } from '../../errors.ts';
import type { Plan } from '../task.ts';

const LETTERS = String.raw`\p{L}\p{M}\p{N}`;
const WORD = new RegExp(`[${LETTERS}]+`, 'gu');
/** These scripts have no spaces, so a phrase may begin or end beside any letter. */
const JOINED = String.raw`(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}])[${LETTERS}]`;

/** Finds a phrase as whole words, in any case and with any punctuation or spaces between them. */
export function phrasePattern(phrase: string): RegExp {
  const words = phrase.match(WORD);
  if (!words) throw new UserError('A phrase to mask has no letters or digits; take it out.');
  return new RegExp(`(?<!${JOINED})${words.join(`[^${LETTERS}]+`)}(?!${JOINED})`, 'giu');
}

/**
 * The test cases keep the phrases, as new ones will: a saved model cannot mask what it may not store.
 * No warning names a phrase, because warnings are saved too.
 */
export function masked(plan: Plan, phrases: readonly string[]): Plan {
  if (phrases.length === 0) return plan;
  // A phrase inside a longer one must not break that one up first.
  const patterns = phrases.toSorted((a, b) => b.length - a.length).map(phrasePattern);
  const unseen = patterns.filter((own) => plan.train.every(({ text }) => text.search(own) < 0));
  const cut = (text: string): string => patterns.reduce((rest, own) => rest.replace(own, ''), text);
  const mask = (history: History): History => ({
    ...history,
    ...joinNotes(splitNotes(history).map((note) => ({ ...note, text: cut(note.text) }))),
  });
  const missed = unseen.length > 0 ? `, of which ${unseen.length} matched nothing` : '';
  return {
    ...plan,
    train: plan.train.map(mask),
    validation: plan.validation.map(mask),
    warnings: [...plan.warnings, `Training masked ${count(phrases.length, 'phrase')}${missed}.`],
  };
}
