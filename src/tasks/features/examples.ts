/** What a feature's classifier learns from. The class after the feature's last is "no result". */
import { wordingsOf, type Feature } from './pack.ts';
import { phraseKey } from './text/phrase-book.ts';
import wording from './text/wording.json';
import { wordsOf } from './text/words.ts';

export interface Example {
  readonly text: string;
  readonly label: number;
}

/** A phrase as the classifier reads it, which is as an answer from a report is spelt. */
export function plain(phrase: string): string {
  return wordsOf(phrase)
    .map(({ text }) => text)
    .join(' ');
}

/** The pack's phrases, and some that state no result, which a SQuAD reader offers all the same. */
export function packExamples({ classes }: Feature): Example[] {
  const own = classes.flatMap((each, label) =>
    wordingsOf(each).map((phrase) => ({ text: plain(phrase), label })),
  );
  const taken = new Set(own.map(({ text }) => phraseKey(text)));
  const nothing = wording.nothing.filter((phrase) => !taken.has(phraseKey(phrase)));
  return merged(
    nothing.map((phrase) => ({ text: plain(phrase), label: classes.length })),
    own,
  );
}

/** Each text once, with the label that it was last given. */
export function merged(...lists: (readonly Example[])[]): Example[] {
  return [...new Map(lists.flat().map((example) => [example.text, example])).values()];
}
