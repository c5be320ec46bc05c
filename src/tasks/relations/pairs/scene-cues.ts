/** A scene as the lexical model sees it: its structure, and its words by where they stand. */
import type { Item, Scene } from './scene.ts';

const STEM = 5;
/** The most items in a phrase that counts as one cue. */
const PHRASE = 4;
const CLAUSE_MARKS = new Set([',', ';', ':', '.']);

/** @param showsMentions Whether the words of the two mentions count. */
export function sceneCues(scene: Scene, showsMentions: boolean): string[] {
  const { early, late } = scene;
  // Words are in lower case, so these capitals are no word.
  const keys = (items: readonly Item[]): string[] =>
    items.map(({ role, plain }) => (role ? 'M' : plain.replace(/^\d+$/, '0')));
  const [before, between, after] = [scene.before, scene.between, scene.after].map(keys);
  const [a, b, way] = scene.isReversed ? ['B', 'A', '<'] : ['A', 'B', '>'];
  const others = Math.min(2, between.filter((key) => key === 'M').length);
  const marks = Math.min(3, between.filter((key) => CLAUSE_MARKS.has(key)).length);
  const distance = Math.round(2 * Math.log2(1 + between.length));
  const cues = [
    `types ${way} ${early.type} ${late.type}`,
    `distance ${way} ${distance}`,
    `crossing ${others} ${marks}`,
    `crossing ${others} at ${distance >> 1}`,
    `others ${[before, between, after].map((part) => Number(part.includes('M'))).join('')}`,
    `frame ${before.at(-1) ?? '^'} ${between.at(-1)}`,
    `link ${way} ${between[0]} ${between.at(-1)}`,
  ];
  const add = (name: string, terms: readonly string[]): void => {
    for (const term of terms) cues.push(`${name} ${term}`);
  };

  if (scene.isOverlapping) cues.push('overlap');
  if (early.plain === late.plain) cues.push('same', 'alike');
  else if (isAlike(early, late)) cues.push('alike');
  for (const part of ['before', 'between', 'after'] as const) {
    for (const own of [early, late]) {
      if (scene[part].some((item) => item.role && isAlike(item, own))) {
        cues.push(`repeated ${own.role} ${part}`, `repeated ${own.role} ${part} ${between[0]}`);
      }
    }
  }
  if (between.length <= PHRASE) {
    add(`only ${way} ${between.join(' ')}`, ['', `after ${before.at(-1)}`, `before ${after[0]}`]);
    add(`close ${between.length > 1 ? '' : between.join('')}`, stems([...before, ...after]));
  }

  add('before', [...stems(before), ...runs(['^', ...before, a], 2)]);
  add(`between ${way}`, [...between, ...runs([a, ...between, b], 2), ...runs(stems(between), 3)]);
  add(`across ${way} ${Math.min(1, others)}`, stems(between));
  add('after', [...stems(after), ...runs([b, ...after, '$'], 2)]);
  add('anywhere', stems([...before, ...between, ...after]));
  const whole = ['^', ...before, a, ...between, b, ...after, '$'];
  for (const marker of [a, b]) {
    const at = whole.indexOf(marker);
    add('around', runs(whole.slice(Math.max(0, at - 2), at + 3), 3));
    add(`just before ${marker}`, stems(whole.slice(Math.max(0, at - PHRASE), at)));
    add(`just after ${marker}`, stems(whole.slice(at + 1, at + 1 + PHRASE)));
  }
  if (showsMentions) {
    add(`in ${a}`, early.plain.split(' '));
    add(`in ${b}`, late.plain.split(' '));
  }
  return cues;
}

/** One holds the other's words. */
function isAlike({ plain: a }: Item, { plain: b }: Item): boolean {
  return ` ${a}`.includes(` ${b}`) || ` ${b}`.includes(` ${a}`);
}

function stems(words: readonly string[]): string[] {
  return words.map((word) => (word.length > STEM ? [...word].slice(0, STEM).join('') : word));
}

function runs(words: readonly string[], length: number): string[] {
  return words.slice(length - 1).map((_, start) => words.slice(start, start + length).join(' '));
}
