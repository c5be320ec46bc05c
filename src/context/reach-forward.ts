/** How far cues such as "denies" reach into the words after them. */
import { isAlphanumeric } from '../text/words.ts';
import { BITS } from './flags.ts';
import { CONJUNCTION, type Passage } from './passage.ts';
import { Sections } from './sections.ts';

/** Words that a cue reaches with no comma or conjunction, for notes that lack full stops. */
const LONGEST_ITEM = 14;
/** A list under "Denies:" may say otherwise of one item; a section's heading holds throughout. */
const STOPPED_IN_LISTS = BITS.negated | BITS.uncertain | BITS.allergy;

/** By word: the flags in force there. */
export function reachForward(passage: Passage): Uint8Array {
  const { written, opens, cueAt } = passage;
  const flags = new Uint8Array(written.length + 1);
  const sections = new Sections(passage);
  /** What was in force outside each open bracket. */
  const outside: number[] = [];
  let [active, paused, stopped, cueEnd, itemStart] = [0, 0, 0, 0, 0];

  for (let at = 0; at < written.length; at++) {
    const word = written[at];
    if (opens[at]) active = paused = stopped = outside.length = 0;
    sections.visit(at);

    if (at >= cueEnd && (active | paused | outside.length) !== 0) {
      if (word === ',' || word === '/' || CONJUNCTION.test(word)) {
        // In "no pain after surgery and radiotherapy", "and" goes on with the aside.
        if (!/^and$/i.test(word)) paused = 0;
        itemStart = at;
      } else if (word === ':' && at > cueEnd && isLabel(passage, at - 1)) active = 0;
      else if (at - itemStart > LONGEST_ITEM) active &= BITS.otherPerson;
    }
    const found = cueAt[at];
    // The brackets of a cue such as "(-)" enclose nothing else.
    if ((word === '(' || word === '[') && !found) outside.push(active);
    else if ((word === ')' || word === ']') && outside.length > 0) {
      active = outside.pop() as number;
      itemStart = at;
    } else if (word === ':' && written[at + 1] === '\n' && active !== 0) {
      sections.open(active, at + 1);
    }

    if (found && (at > cueEnd || found.cue.end !== undefined)) {
      const { stop = 0, end = 0, pause = 0 } = found.cue;
      active &= ~(stop | end);
      stopped |= stop & STOPPED_IN_LISTS;
      // Under "Allergies:", it only parts the items.
      if (word === ';') stopped &= ~BITS.allergy;
      paused |= pause & active;
      sections.flags &= ~end;
    }
    // In "Allergies: penicillin, takes aspirin", the heading says nothing at all of the aspirin.
    const headed = sections.flags & stopped & BITS.allergy ? 0 : sections.flags & ~stopped;
    flags[at] |= (active & ~paused) | headed;
    if (!found) continue;

    const { before = 0, answer, 'just before': adjacent = 0 } = found.cue;
    if (answer !== undefined) active &= ~STOPPED_IN_LISTS;
    if (before !== 0) {
      active |= before;
      paused &= ~before;
      cueEnd = itemStart = found.end;
    }
    if (adjacent !== 0 && !opens[found.end]) flags[found.end] |= adjacent;
  }
  return flags;
}

/** As "Lungs" is in "no distress Lungs: wheeze". */
function isLabel({ written }: Passage, at: number): boolean {
  return isAlphanumeric(written[at]) && /^\p{Lu}/u.test(written[at]);
}
