/** Llama 2's BPE: over a whole text's characters, with spaces marked, and bytes for rare characters. */
import { BLANK, bytesOf } from './byte-words.ts';
import { IntList } from './int-list.ts';
import { Merges } from './merges.ts';
import { Pipeline, type Piece, type PipelineSettings, type Rewriter } from './pipeline.ts';
import { Vocabulary } from './vocabulary.ts';

export const SPACE_MARK = '▁';
const MARK = SPACE_MARK.charCodeAt(0);

export interface CharacterPairSettings extends PipelineSettings {
  /** As `Merges` takes them. */
  readonly rules: Int32Array;
  readonly byteIds: readonly number[];
  /**
   * Which stretches between added tokens get a space before them, if they have none. In older
   * files it is `normalised`: all get one, even before a space, and so do normalised added tokens.
   */
  readonly prefix: 'first' | 'always' | 'never' | 'normalised';
}

export function byteToken(byte: number): string {
  return `<0x${byte.toString(16).toUpperCase().padStart(2, '0')}>`;
}

export class CharacterPairs extends Pipeline<CharacterPairSettings> {
  private readonly vocabulary: Vocabulary;
  private readonly merges: Merges;
  /** Where in the text each of the ids in `merges` came from. */
  private readonly origins = new IntList();
  private readonly character = new Int32Array(1);

  constructor(settings: CharacterPairSettings) {
    super(settings, settings.prefix === 'normalised' ? new SpaceMarker() : undefined);
    this.vocabulary = new Vocabulary(settings.tokens, '');
    this.merges = new Merges(settings.rules);
  }

  protected addWords(stretch: Int32Array, from: number, to: number): void {
    const { ids, next } = this.merges;
    const { prefix } = this.settings;
    ids.length = this.origins.length = 0;
    const opens = prefix === 'always' || (prefix === 'first' && this.origin(from) === 0);
    if (opens && marked(stretch[from]) !== MARK) this.addCharacter(MARK, this.origin(from));
    for (let at = from; at < to; at++) this.addCharacter(marked(stretch[at]), this.origin(at));
    this.merges.join();
    const origins = this.origins.values;
    for (let at = 0; at < ids.length; at = next.values[at]) {
      this.tokens.push(ids.values[at], origins[at], origins[next.values[at] - 1] + 1);
    }
  }

  protected join(pieces: readonly Piece[]): string {
    const bytes = pieces.flatMap(({ text }) => {
      const hex = /^<0x([0-9A-F]{2})>$/.exec(text)?.[1];
      return hex
        ? parseInt(hex, 16)
        : [...new TextEncoder().encode(text.replaceAll(SPACE_MARK, ' '))];
    });
    const text = new TextDecoder('utf-8', { ignoreBOM: true }).decode(Uint8Array.from(bytes));
    return this.settings.prefix === 'never' ? text : text.replace(/^ /, '');
  }

  private addCharacter(code: number, origin: number): void {
    this.character[0] = code;
    const whole = this.vocabulary.longest(this.character, 0, 1, false);
    const ids = whole >= 0 ? [whole] : Array.from(bytesOf(code), (b) => this.settings.byteIds[b]);
    for (const id of ids) {
      this.merges.ids.push(id);
      this.origins.push(origin);
    }
  }
}

class SpaceMarker implements Rewriter {
  readonly codes = new IntList();
  readonly origins = new IntList();

  run(text: Int32Array, start: number, end: number): void {
    this.codes.length = this.origins.length = 0;
    for (let at = start - 1; at < end; at++) {
      this.codes.push(at < start ? MARK : marked(text[at]));
      this.origins.push(Math.max(at, start));
    }
  }
}

function marked(code: number): number {
  return code === BLANK ? MARK : code;
}
