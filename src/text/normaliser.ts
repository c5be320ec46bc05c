/** BERT's normaliser. */
import {
  ACCENT,
  CHINESE,
  CLASSES,
  codePoints,
  COMBINING,
  COMPOSED,
  CONTROL,
  SPACE,
} from './characters.ts';
import { IntList } from './int-list.ts';
import type { Rewriter } from './pipeline.ts';

export interface NormaliserSettings {
  readonly cleanText: boolean;
  readonly padChinese: boolean;
  readonly stripAccents: boolean;
  readonly lowerCase: boolean;
}

interface Mark {
  readonly code: number;
  readonly origin: number;
  /** The first of the characters that its original decomposed into. */
  readonly leads: boolean;
}

const BLANK = 0x20;

export class Normaliser implements Rewriter {
  readonly codes = new IntList();
  readonly origins = new IntList();

  private readonly settings: NormaliserSettings;
  /** Combining marks wait here, because decomposition puts each run of them in order. */
  private marks: Mark[] = [];

  constructor(settings: NormaliserSettings) {
    this.settings = settings;
  }

  run(text: Int32Array, start: number, end: number): void {
    const { cleanText, padChinese, stripAccents, lowerCase } = this.settings;
    this.codes.length = this.origins.length = 0;
    for (let at = start; at < end; at++) {
      const code = text[at];
      if (code >= BLANK && code < 0x7f) {
        this.append(lowerCase && code >= 0x41 && code <= 0x5a ? code + 0x20 : code, at);
        continue;
      }
      const flags = CLASSES[code];
      if (cleanText && flags & (CONTROL | SPACE)) {
        if (!(flags & CONTROL)) this.append(BLANK, at);
        continue;
      }
      const padded = padChinese && flags & CHINESE;
      if (padded) this.append(BLANK, at);
      if (!stripAccents) this.fold(code, at);
      else if (!(flags & COMPOSED)) this.strip(code, at, true);
      else decompose(code).forEach((part, i) => this.strip(part, at, i === 0));
      if (padded) this.append(BLANK, at);
    }
    if (this.marks.length > 0) this.releaseMarks();
  }

  private strip(code: number, origin: number, leads: boolean): void {
    if (COMBINING[code] > 0) this.marks.push({ code, origin, leads });
    else if (!(CLASSES[code] & ACCENT)) this.fold(code, origin);
    else if (this.marks.length > 0) this.releaseMarks();
  }

  /** As in the reference, marks move and their origins stay in the order of the text. */
  private releaseMarks(): void {
    const marks = this.marks;
    this.marks = [];
    if (marks.every(({ code }) => CLASSES[code] & ACCENT)) return;
    const leaders = marks.filter(({ leads }) => leads);
    let { origin } = marks[0];
    let next = 0;
    for (const { code, leads } of marks.sort((a, b) => COMBINING[a.code] - COMBINING[b.code])) {
      if (leads) origin = leaders[next++].origin;
      if (!(CLASSES[code] & ACCENT)) this.append(code, origin);
    }
  }

  /** One character at a time, so a final sigma is not special. */
  private fold(code: number, origin: number): void {
    if (!this.settings.lowerCase) return this.append(code, origin);
    for (const part of lower(code)) this.append(part, origin);
  }

  private append(code: number, origin: number): void {
    if (this.marks.length > 0) this.releaseMarks();
    this.codes.push(code);
    this.origins.push(origin);
  }
}

export const decompose = remembered((character) => character.normalize('NFD'));
const lower = remembered((character) => character.toLowerCase());

function remembered(change: (character: string) => string): (code: number) => number[] {
  const cache = new Map<number, number[]>();
  return (code) => {
    let parts = cache.get(code);
    if (!parts) {
      if (cache.size === 0x8000) cache.clear();
      parts = [...codePoints(change(String.fromCodePoint(code)))];
      cache.set(code, parts);
    }
    return parts;
  };
}
