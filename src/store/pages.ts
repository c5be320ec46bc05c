import type { StoredNote } from './records.ts';

/** One record a note is slow to write, and one record for them all is too large to copy. */
const PAGE = { notes: 200, characters: 200_000 };

/** @param first the position of the first of `notes` */
export function* pagesOf(
  notes: readonly StoredNote[],
  first: number,
): Generator<[start: number, page: StoredNote[]]> {
  let [start, characters] = [0, 0];
  for (let end = 1; end <= notes.length; end++) {
    characters += notes[end - 1].text.length;
    const full = end - start === PAGE.notes || characters >= PAGE.characters;
    if (!full && end < notes.length) continue;
    yield [first + start, notes.slice(start, end)];
    [start, characters] = [end, 0];
  }
}
