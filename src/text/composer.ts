/** Unicode's form NFC, by the reference's tables and with its offsets. */
import { CLASSES, codePoints, COMBINING, COMPOSED } from './characters.ts';
import { IntList } from './int-list.ts';
import { decompose } from './normaliser.ts';
import type { Rewriter } from './pipeline.ts';

/** No character below this one changes, or joins the one before it. */
const FIRST_MARK = 0x300;

interface Part {
  code: number;
  /** How many characters of the original text it stands for. */
  characters: number;
}

export class Composer implements Rewriter {
  readonly codes = new IntList();
  readonly origins = new IntList();

  run(text: Int32Array, start: number, end: number): void {
    this.codes.length = this.origins.length = 0;
    for (let at = start; at < end;) {
      let next = at + 1;
      while (next < end && text[next] >= FIRST_MARK) next++;
      if (next === at + 1 && text[at] < FIRST_MARK) this.append(text[at++], next - 1);
      // As in the reference, characters move and join while their origins stay in the text's order.
      else
        for (const { code, characters } of composed(decomposed(text.subarray(at, next)))) {
          this.append(code, characters > 0 ? at : at - 1);
          at += characters;
        }
    }
  }

  private append(code: number, origin: number): void {
    this.codes.push(code);
    this.origins.push(origin);
  }
}

/** With each run of combining marks in the order of their classes. */
function decomposed(text: Int32Array): Part[] {
  const runs: Part[][] = [[]];
  for (const whole of text) {
    (CLASSES[whole] & COMPOSED ? decompose(whole) : [whole]).forEach((code, i) => {
      if (COMBINING[code] === 0) runs.push([]);
      runs[runs.length - 1].push({ code, characters: i === 0 ? 1 : 0 });
    });
  }
  return runs.flatMap((run) => run.sort((a, b) => COMBINING[a.code] - COMBINING[b.code]));
}

function composed(parts: readonly Part[]): Part[] {
  const kept: Part[] = [];
  let base: Part | undefined;
  for (const part of parts) {
    const last = kept[kept.length - 1];
    const reaches = base && (last === base || COMBINING[last.code] < COMBINING[part.code]);
    const code = base && reaches ? joined(base.code, part.code) : undefined;
    if (base && code !== undefined) {
      base.code = code;
      base.characters += part.characters;
    } else {
      kept.push(part);
      if (COMBINING[part.code] === 0) base = part;
    }
  }
  return kept;
}

/** This engine may know newer characters than the reference does, which must then stay apart. */
function joined(base: number, next: number): number | undefined {
  const codes = codePoints(String.fromCodePoint(base, next).normalize('NFC'));
  return codes.length === 1 && CLASSES[codes[0]] & COMPOSED ? codes[0] : undefined;
}
