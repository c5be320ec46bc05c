/** Follows the headings of a note, such as "Family history", and the lists that "Denies:" opens. */
import { LIST_MARK } from '../text/lines.ts';
import { isAlphanumeric } from '../text/words.ts';
import { BITS } from './flags.ts';
import type { Passage } from './passage.ts';

const LONGEST_HEADING = 7;

export class Sections {
  /** What the current section says of all that is in it. */
  flags = 0;
  readonly #passage: Passage;
  /** Its heading shares a line with its text. */
  #inline = false;
  /** The first word after its heading. */
  #body = 0;
  #bulleted = false;

  constructor(passage: Passage) {
    this.#passage = passage;
  }

  /** Opens a section whose heading ends just before a word. */
  open(flags: number, next: number): void {
    const { written, starts, text } = this.#passage;
    this.flags = flags;
    this.#inline = written[next] !== '\n';
    this.#body = next;
    while (written[this.#body] === '\n') this.#body++;
    this.#bulleted = LIST_MARK.test(text.slice(starts[this.#body], starts[this.#body] + 6));
  }

  /** Is told of each word in turn. */
  visit(at: number): void {
    const { written, opens, cueAt } = this.#passage;
    if (at < this.#body) return;
    const found = cueAt[at];
    if (found?.cue.heading !== undefined) {
      const next = this.#afterHeading(at, found.end);
      if (next > 0) return this.open(found.cue.heading, next);
    }
    if (this.flags === 0) return;
    if (at === this.#body) {
      // What follows "Allergies: none" is no list of them.
      const { answer = 0, before = 0, end = 0 } = found?.cue ?? {};
      const denies = ((answer | before) & BITS.negated) | (end & BITS.allergy);
      if (denies && this.flags & BITS.allergy) this.flags = 0;
      return;
    }
    if (written[at] === '\n' ? this.#endsWithLine(at) : opens[at] && this.#isOtherHeading(at)) {
      this.flags = 0;
    }
  }

  /** The word after a known heading and its colon, or 0 if these words are part of a sentence. */
  #afterHeading(start: number, end: number): number {
    const { written, opens } = this.#passage;
    let first = start;
    while (!opens[first] && start - first < 4 && !/\p{L}/u.test(written[first - 1])) first--;
    let next = end;
    while (written[next] === '*') next++;
    if (written[next] === ':' || (opens[first] && written[next] === '-')) {
      if (!opens[first] && !/^\p{Lu}/u.test(written[start])) return 0;
      while (written[next + 1] === '*' || written[next + 1] === ':') next++;
      return next + 1;
    }
    return opens[first] && written[next] === '\n' ? next : 0;
  }

  #endsWithLine(at: number): boolean {
    const { written, ends, text } = this.#passage;
    if (written[at + 1] === '\n') return true;
    const line = text.slice(ends[at], ends[at] + 12);
    const goesOn = LIST_MARK.test(line) || /^[ \t]/.test(line);
    return (this.#inline || this.#bulleted) && !goesOn;
  }

  /** "Diabetes: yes" is a row within a section. A heading is in capitals, or has a line to itself. */
  #isOtherHeading(start: number): boolean {
    const { written, cueAt } = this.#passage;
    let end = start;
    while (end - start < LONGEST_HEADING && isHeadingWord(written[end])) end++;
    if (end === start || written[end] !== ':') return false;
    if (cueAt[end + 1]?.cue.answer !== undefined || cueAt[start]?.cue['just before']) return false;
    return written[end + 1] === '\n' || /^\P{Ll}{4,}$/u.test(written.slice(start, end).join(''));
  }
}

function isHeadingWord(word: string | undefined): boolean {
  return word !== undefined && (isAlphanumeric(word) || word === '/' || word === '&');
}
