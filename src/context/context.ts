/** Says of any span whether it is negated, uncertain, historical, about someone else or an allergy. */
import { countWhile, offsetsOf } from '../text/code-points.ts';
import { scanWords, type Words } from '../text/words.ts';
import { defaultCues, type Cues } from './cues.ts';
import { BITS, type Context } from './flags.ts';
import { findCues } from './passage.ts';
import { reachBack } from './reach-back.ts';
import { reachForward } from './reach-forward.ts';

export type { Context } from './flags.ts';

const TEST_LABEL = /test|diagnostic|investigation|^lab/i;
const PROBLEM_LABEL = /problem|disease|disorder|symptom|finding|condition|diagnosis/i;

/**
 * @param spans In code points, in any order. They may overlap.
 * @param words The text's, for a caller that has them already.
 */
export function addContext<Span extends { start: number; end: number; label?: string }>(
  text: string,
  spans: readonly Span[],
  cues: Cues = defaultCues(),
  words?: Words,
): (Span & Context)[] {
  if (spans.length === 0) return [];
  words ??= scanWords(text);
  const { starts, ends } = words;
  const { toUnit } = offsetsOf(text);
  const extents = spans.map((span) => {
    const [start, end] = [toUnit(span.start), toUnit(span.end)];
    return {
      from: start,
      start: countWhile(ends.length, (i) => ends[i] <= start),
      end: countWhile(starts.length, (i) => starts[i] < end),
    };
  });
  const passage = findCues(text, words, cues, extents);
  const forward = reachForward(passage);
  const { marked, cleared } = reachBack(passage);

  return spans.map((span, i) => {
    const { from, start, end } = extents[i];
    let bits = (forward[start] | marked[end - 1]) & ~cleared[end - 1];
    // A span may leave out a cue that begins its first word, as "smoker" does in "nonsmoker".
    if (from > starts[start]) {
      const prefix = cues.finder(scanWords(text.slice(starts[start], from)))(0);
      bits |= prefix?.cue['just before'] ?? 0;
    }
    // Or it may take in its own cue, as "no fever" and "pain free" do.
    const first = passage.cueAt[start];
    if (first && first.end < end) bits |= first.cue.before ?? 0;
    for (let at = Math.max(start + 1, end - 4); at < end; at++) {
      if (passage.cueAt[at]?.end === end) bits |= marked[at - 1];
    }
    if (bits & BITS.negativeResult && !TEST_LABEL.test(span.label ?? '')) bits |= BITS.negated;
    if (bits & BITS.allergy) {
      // In "Allergies: penicillin (rash)", the rash is over, and the allergy is not.
      const isCause = ![PROBLEM_LABEL, TEST_LABEL].some((kind) => kind.test(span.label ?? ''));
      bits &= isCause ? ~BITS.historical : ~BITS.allergy;
    }
    // A spread followed by more keys is several times slower.
    return Object.assign({}, span, {
      negated: (bits & BITS.negated) > 0,
      uncertain: (bits & BITS.uncertain) > 0,
      historical: (bits & BITS.historical) > 0,
      otherPerson: (bits & BITS.otherPerson) > 0,
      allergy: (bits & BITS.allergy) > 0,
    });
  });
}
