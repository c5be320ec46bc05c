/** Reads a file of cues. `cues.txt` explains the format. */
import { UserError } from '../errors.ts';
import { wordCoder } from '../text/remember.ts';
import { readSections, type Entry } from '../text/sections.ts';
import { ROOT, Trie } from '../text/trie.ts';
import { scanWords, type Words } from '../text/words.ts';
import builtIn from './cues.txt?raw';
import { BITS, EVERY_BIT } from './flags.ts';

export const DEFAULT_CUES: string = builtIn;

const ROLES = [
  'before',
  'just before',
  'after',
  'after one',
  'between',
  'just after',
  'answer',
  'heading',
  'pause',
  'stop',
  'end',
  'affirm',
  'duration',
  'ignore',
] as const;

type Role = (typeof ROLES)[number];

/** The flags that a phrase bears on, in each role that it has. */
export type Cue = Partial<Record<Role, number>>;

export interface Found {
  readonly cue: Cue;
  /** Indices of words, the end exclusive. */
  readonly start: number;
  readonly end: number;
}

/** Roles that bear on every flag where their heading names none. */
const LIMITS: readonly Role[] = ['pause', 'stop', 'end', 'affirm', 'duration'];
const MEANT_FOR_FLAGS: readonly Role[] = ROLES.slice(0, ROLES.indexOf('answer'));
const MOST_PHRASES = 200_000;
const MOST_CHARACTERS = 20_000;

function plain(word: string): string {
  return word
    .toLowerCase()
    .normalize()
    .replace(/['’‘`´ʼ]/g, '');
}

export class Cues {
  readonly #trie = new Trie();
  readonly #symbols = new Map<string, number>();
  readonly #cues = new Map<number, Cue>();
  readonly #code = wordCoder((word) => this.#symbols.get(plain(word)) ?? -1);

  constructor(phrases: Iterable<[phrase: string, role: Role, flags: number]>) {
    for (const [phrase, role, flags] of phrases) {
      const symbols = scanWords(phrase).written.map((word) => {
        const key = plain(word);
        if (!this.#symbols.has(key)) this.#symbols.set(key, this.#symbols.size);
        return this.#symbols.get(key) as number;
      });
      const node = this.#trie.insert(symbols);
      const cue = this.#cues.get(node) ?? { ...NO_CUE };
      cue[role] = (cue[role] ?? 0) | flags;
      this.#cues.set(node, cue);
    }
  }

  /** Gives the longest cue that starts at each word. It keeps the limits that shorter ones set. */
  finder(words: Words): (start: number) => Found | undefined {
    const symbols = this.#code(words);
    return (start) => {
      let found: Found | undefined;
      for (let end = start, node = ROOT; end < symbols.length;) {
        const symbol = symbols[end++];
        if (symbol < 0 || (node = this.#trie.child(node, symbol)) === ROOT) break;
        const cue = this.#cues.get(node);
        if (cue) found = { cue: found ? withLimits(cue, found.cue) : cue, start, end };
      }
      return found;
    };
  }
}

/** Every cue has every key, because objects of one shape are much quicker to read. */
export const NO_CUE = Object.fromEntries(ROLES.map((role) => [role, undefined])) as Cue;

function withLimits(cue: Cue, { pause, stop, end }: Cue): Cue {
  if (cue.ignore !== undefined || !(pause || stop || end)) return cue;
  return { ...cue, pause: cue.pause ?? pause, stop: cue.stop ?? stop, end: cue.end ?? end };
}

let defaults: Cues | undefined;

export function defaultCues(): Cues {
  return (defaults ??= parseCues(DEFAULT_CUES, 'the built-in cues'));
}

export function parseCues(text: string, name: string): Cues {
  const lists = new Map<string, string>();
  const phrases: [string, Role, number][] = [];
  for (const entry of readSections(text, name)) {
    const [, list, body] = /^(?:(<[\p{L} ]+>)\s*=)?(.*)$/u.exec(entry.text) as string[];
    const pattern = body.replace(/<[\p{L} ]+>/gu, (used) => {
      if (lists.has(used)) return `(${lists.get(used)})`;
      throw entry.fault(`uses ${used} before it is defined; add a line "${used} = a | b" above`);
    });
    if (pattern.length > MOST_CHARACTERS) throw entry.fault('is too long; split it');
    if (list) lists.set(list, pattern);
    else {
      const [role, flags] = readHeading(entry);
      for (const phrase of expand(pattern, entry, MOST_PHRASES - phrases.length)) {
        if (phrase.trim() !== '') phrases.push([phrase, role, flags]);
      }
    }
  }
  if (phrases.length === 0) {
    throw new UserError(`There are no cues in ${name}; start from the built-in ones.`);
  }
  return new Cues(phrases);
}

function readHeading({ heading, fault }: Entry): [Role, number] {
  const [written, named = ''] = heading.toLowerCase().split(':');
  const role = ROLES.find((each) => each === written.trim());
  if (!role) {
    throw fault(
      `is not under a heading such as [before: negated]; start one with ${ROLES.join(', ')}`,
    );
  }
  let flags = 0;
  for (const word of named.split(',').filter((each) => each.trim() !== '')) {
    const bit = Object.entries(BITS).find(([key]) => key.toLowerCase() === word.replace(/\s/g, ''));
    if (!bit) {
      throw fault(`is under [${heading}]; after the colon put ${Object.keys(BITS).join(', ')}`);
    }
    flags |= bit[1];
  }
  if (flags === 0 && MEANT_FOR_FLAGS.includes(role)) {
    throw fault(
      `is under [${heading}], which does not say what it marks; write [${role}: negated]`,
    );
  }
  return [role, flags === 0 && LIMITS.includes(role) ? EVERY_BIT : flags];
}

/** Every phrase that a pattern such as `no (sign|signs) of | nil` stands for. */
function expand(pattern: string, { fault }: Entry, room: number): string[] {
  const unmatched = (): UserError =>
    fault('has a bracket with no partner; add it, or write \\( or \\) for the mark itself');
  const outer: { done: string[]; open: string[] }[] = [];
  let [done, open]: string[][] = [[], ['']];
  const append = (endings: readonly string[]): void => {
    if (done.length + open.length * endings.length > room) {
      throw fault(`takes the cues past ${MOST_PHRASES.toLocaleString('en')} phrases; shorten it`);
    }
    open = open.flatMap((start) => endings.map((ending) => start + ending));
  };
  for (const [part] of pattern.matchAll(/\\.|[(|)]|[^\\(|)]+/g)) {
    if (part === '(') {
      outer.push({ done, open });
      [done, open] = [[], ['']];
    } else if (part === '|') [done, open] = [done.concat(open), ['']];
    else if (part === ')') {
      const [choices, around] = [done.concat(open), outer.pop()];
      if (!around) throw unmatched();
      ({ done, open } = around);
      append(choices);
    } else append([part.replace(/^\\/, '')]);
  }
  if (outer.length > 0) throw unmatched();
  return done.concat(open);
}
