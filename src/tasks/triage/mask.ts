/** Cuts chosen phrases out of the histories that a model learns from. */
import { count } from '../../count.ts';
import { joinNotes, splitNotes, type History } from '../../data/history.ts';
import { UserError } from '../../errors.ts';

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

/** Only for training. Held-out cases keep the phrases, as new ones will: a model cannot mask what it may not store. */
export function masked(histories: History[], phrases: readonly string[] = []): History[] {
  if (phrases.length === 0) return histories;
  // A phrase inside a longer one must not break that one up first.
  const patterns = phrases.toSorted((a, b) => b.length - a.length).map(phrasePattern);
  const cut = (text: string): string => patterns.reduce((rest, own) => rest.replace(own, ''), text);
  return histories.map((history) => ({
    ...history,
    ...joinNotes(splitNotes(history).map((note) => ({ ...note, text: cut(note.text) }))),
  }));
}

/** It names no phrase, because warnings are saved with the model. */
export function maskWarnings(
  histories: readonly History[],
  phrases: readonly string[] = [],
): string[] {
  if (phrases.length === 0) return [];
  const unseen = phrases
    .map(phrasePattern)
    .filter((own) => histories.every(({ text }) => text.search(own) < 0));
  const missed = unseen.length > 0 ? `, of which ${unseen.length} matched nothing` : '';
  return [`Training masked ${count(phrases.length, 'phrase')}${missed}.`];
}
