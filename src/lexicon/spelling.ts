/** Corrects one slip in a long word: the slips that writers make, and few that make another word. */

const SHORTEST = 7;
const LONGEST = 40;
const LETTERS = [...'abcdefghijklmnopqrstuvwxyz'];
/** Letters are replaced only by ones that sound alike, so "injection" is never "infection". */
const ALIKE = ['aeiouy', 'cks', 'sz'];
/** Beginnings that differ by a letter and mean different things. */
const CONTRASTS =
  /^(?:m[ai]cro|hyp(?:o|er)|int(?:er|ra)|a[bd]|[ae]ff|ure(?:th|te)|peri|pero|il[ei])/;

/** The first key that is one slip from `key` and that `isKnown`. The first letter is never changed. */
export function correct(key: string, isKnown: (key: string) => boolean): string | undefined {
  if (key.length < SHORTEST || key.length > LONGEST || /[^a-z]/.test(key)) return undefined;
  const from = CONTRASTS.exec(key)?.[0].length ?? 1;
  for (let at = from; at < key.length; at++) {
    const [head, letter, tail] = [key.slice(0, at), key[at], key.slice(at + 1)];
    const alike = ALIKE.filter((group) => group.includes(letter)).join('');
    const edits = [
      tail.slice(0, 1) + letter + tail.slice(1),
      ...[...alike].map((other) => other + tail),
      ...LETTERS.map((missing) => missing + letter + tail),
    ];
    // A last letter more or less makes another word: "diarrheal", "prostate".
    if (tail !== '') edits.push(tail);
    const found = edits.find(
      (edit) => head.length + edit.length >= SHORTEST && isKnown(head + edit),
    );
    if (found !== undefined) return head + found;
  }
  return undefined;
}
