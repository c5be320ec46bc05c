/** Stacks the tags of a line's spans, so that arcs can reach each one from above. */

/** In pixels from the left. */
export interface Stretch {
  left: number;
  right: number;
}

export interface WantedTag {
  readonly span: number;
  readonly text: string;
  readonly textWidth: number;
  /** Where its words are. */
  readonly words: Stretch;
  /** How many arcs end on it. */
  readonly legs: number;
}

export interface Tag extends WantedTag, Stretch {
  /** The part that no other tag lies over, for the legs of its arcs. */
  readonly open: Stretch;
  /** Of its upper edge, above the text. */
  top: number;
}

export const TAG_HEIGHT = 17;
export const LEG_GAP = 9;
const PADDING = 4;
const GAP = 3;

export const widthOf = ({ left, right }: Stretch): number => right - left;
export const middleOf = ({ left, right }: Stretch): number => (left + right) / 2;
export const meet = (a: Stretch, b: Stretch): boolean => a.left < b.right && b.left < a.right;

/** As near to being centred on `middle` as the line's `width` allows. */
export function around(middle: number, size: number, width: number): Stretch {
  const left = Math.max(0, Math.min(middle - size / 2, width - size));
  return { left, right: left + size };
}

/** Short spans lie over long ones, and a tag that is covered grows until it shows. */
export function stackTags(wanted: readonly WantedTag[], width: number): Tag[] {
  const tags: Tag[] = [];
  const sizeOf = ({ words, textWidth }: WantedTag): number =>
    Math.max(widthOf(words), textWidth + 2 * PADDING);
  for (const tag of wanted.toSorted((a, b) => sizeOf(a) - sizeOf(b))) {
    const box = around(middleOf(tag.words), sizeOf(tag), width);
    const open = tag.legs > 0 ? opening(box, (tag.legs + 0.5) * LEG_GAP, tags, width) : box;
    const [left, right] = [Math.min(box.left, open.left), Math.max(box.right, open.right)];
    tags.push({ ...tag, left, right, open, top: 0 });
  }
  for (let i = tags.length - 1; i >= 0; i--) {
    const under = tags.slice(i + 1).filter((other) => meet(other, tags[i]));
    tags[i].top = Math.max(0, ...under.map(({ top }) => top + GAP)) + TAG_HEIGHT;
  }
  return tags;
}

/** The stretch of this size between the tags above that is nearest to the box's middle. */
function opening(box: Stretch, size: number, above: readonly Stretch[], width: number): Stretch {
  const centred = around(middleOf(box), size, width);
  const beside = above.flatMap(({ left, right }) => [
    { left: left - size, right: left },
    { left: right, right: right + size },
  ]);
  const distance = (each: Stretch): number => Math.abs(middleOf(each) - middleOf(box));
  const free = [centred, ...beside].filter(
    (each) => each.left >= 0 && each.right <= width && !above.some((tag) => meet(tag, each)),
  );
  return free.sort((a, b) => distance(a) - distance(b))[0] ?? centred;
}
