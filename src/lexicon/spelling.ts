/** Corrects one slip in a long word: the slips that writers make, and few that make another word. */

const SHORTEST = 7;
const SHORTEST_REPLACED = 9;
const LONGEST = 40;
const LETTERS = [...'abcdefghijklmnopqrstuvwxyz'];
/** Letters are replaced only by ones that sound alike, so "injection" is never "infection". */
const ALIKE = ['aeiouy', 'cks', 'sz'];
/** Beginnings that differ by a letter and mean different things. */
const CONTRASTS =
  /^(?:m[ai]cro|hyp(?:o|er)|int(?:er|ra)|a[bd]|[ae]ff|ure(?:th|te)|peri|pero|il[ei])/;
/** So do endings: "endoscope" and "endoscopy", "colotomy" and "colostomy". */
const ENDINGS = /s?tomy$|.$/;

/** The first key that is one slip from `key` and that `isKnown`. The first letter is never changed. */
export function correct(key: string, isKnown: (key: string) => boolean): string | undefined {
  if (key.length < SHORTEST || key.length > LONGEST || /[^a-z]/.test(key)) return undefined;
  const from = CONTRASTS.exec(key)?.[0].length ?? 1;
  const to = key.length - (ENDINGS.exec(key)?.[0].length ?? 0);
  for (let at = from; at < to; at++) {
    const [head, letter, tail] = [key.slice(0, at), key[at], key.slice(at + 1)];
    const groups =
      key.length < SHORTEST_REPLACED ? [] : ALIKE.filter((group) => group.includes(letter));
    const edits = [
      tail,
      tail[0] + letter + tail.slice(1),
      ...[...groups.join('')].map((other) => other + tail),
      ...LETTERS.map((missing) => missing + letter + tail),
    ];
    const found = edits.find(
      (edit) => head.length + edit.length >= SHORTEST && isKnown(head + edit),
    );
    if (found !== undefined) return head + found;
  }
  return undefined;
}
