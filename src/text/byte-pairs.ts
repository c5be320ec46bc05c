/** Byte-level BPE, as in RoBERTa, GPT-2, ModernBERT and Llama 3: words, then byte pairs in each. */
import { ALPHABET, BLANK, bytesOf, type WordEnd } from './byte-words.ts';
import { Composer } from './composer.ts';
import { IntList } from './int-list.ts';
import { Merges } from './merges.ts';
import { Pipeline, type Piece, type PipelineSettings } from './pipeline.ts';
import { Vocabulary } from './vocabulary.ts';

export interface BytePairSettings extends PipelineSettings {
  /** As `Merges` takes them. */
  readonly rules: Int32Array;
  /** For a byte that the vocabulary lacks. Without it, such a byte is left out. */
  readonly unknown: number | undefined;
  /** Puts a space before a text, so that its first word is spelt like any other. */
  readonly prefixSpace: boolean;
  /** Whether the text is first put in Unicode's form NFC. */
  readonly composes: boolean;
  readonly wordEnd: WordEnd;
  /** Whether a word that is in the vocabulary is one token, even if no merges lead to it. */
  readonly prefersWords: boolean;
}

const BYTE_OF = new Map(Array.from(ALPHABET, (code, byte) => [String.fromCodePoint(code), byte]));

export class BytePairs extends Pipeline<BytePairSettings> {
  private readonly vocabulary: Vocabulary;
  private readonly merges: Merges;
  /** By a byte's character in `ALPHABET`, or -1. */
  private readonly byteIds: Int32Array;
  /** By id: a word with this spelling is known to be this token, so merging need not run. */
  private readonly whole: Uint8Array;
  /** The word in hand, in `ALPHABET`, and where in the text each of its bytes came from. */
  private readonly word = new IntList();
  private readonly origins = new IntList();

  constructor(settings: BytePairSettings) {
    super(settings, settings.composes ? new Composer() : undefined);
    const { tokens, unknown = -1 } = settings;
    this.vocabulary = new Vocabulary(tokens, '');
    this.merges = new Merges(settings.rules);
    this.whole = new Uint8Array(tokens.length).fill(Number(settings.prefersWords));
    this.byteIds = new Int32Array(Math.max(...ALPHABET) + 1);
    ALPHABET.forEach((letter, byte) => {
      const id = this.vocabulary.longest(ALPHABET, byte, byte + 1, false);
      this.byteIds[letter] = id < 0 ? unknown : id;
    });
  }

  protected addWords(stretch: Int32Array, from: number, to: number): void {
    const { prefixSpace, wordEnd } = this.settings;
    const prefix = prefixSpace && stretch[from] !== BLANK ? 1 : 0;
    const text = prefix ? afterBlank(stretch.subarray(from, to)) : stretch.subarray(from, to);
    for (let at = 0; at < text.length;) {
      this.word.length = this.origins.length = 0;
      for (const end = wordEnd(text, at); at < end; at++) {
        const origin = this.origin(from + Math.max(0, at - prefix));
        if (text[at] < 0x80) this.addByte(text[at], origin);
        else for (const byte of bytesOf(text[at])) this.addByte(byte, origin);
      }
      this.addWord();
    }
  }

  protected join(pieces: readonly Piece[]): string {
    const bytes = pieces.flatMap(({ text, isAdded }) =>
      Array.from(text).flatMap(
        (letter) =>
          (isAdded ? undefined : BYTE_OF.get(letter)) ?? [...new TextEncoder().encode(letter)],
      ),
    );
    return new TextDecoder('utf-8', { ignoreBOM: true }).decode(Uint8Array.from(bytes));
  }

  private addByte(byte: number, origin: number): void {
    if (this.byteIds[ALPHABET[byte]] < 0) return;
    this.word.push(ALPHABET[byte]);
    this.origins.push(origin);
  }

  private addWord(): void {
    const { values: word, length } = this.word;
    const id = this.vocabulary.longest(word, 0, length, false);
    const isListed = id >= 0 && this.vocabulary.end === length;
    if (isListed && this.whole[id]) return this.addPiece(id, 0, length);

    const { ids, next } = this.merges;
    ids.length = 0;
    for (let at = 0; at < length; at++) ids.push(this.byteIds[word[at]]);
    this.merges.join();
    for (let at = 0; at < length; at = next.values[at]) {
      this.addPiece(ids.values[at], at, next.values[at]);
    }
    if (isListed && ids.values[0] === id) this.whole[id] = 1;
  }

  private addPiece(id: number, from: number, to: number): void {
    const origins = this.origins.values;
    this.addTrimmed(id, this.word.values, from, to, origins[from], origins[to - 1] + 1);
  }
}

function afterBlank(text: Int32Array): Int32Array {
  const longer = new Int32Array(text.length + 1).fill(BLANK, 0, 1);
  longer.set(text, 1);
  return longer;
}
