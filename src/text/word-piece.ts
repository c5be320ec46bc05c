/** BERT's tokenizer: normalisation, then words, then the longest pieces of each word. */
import { CLASSES, PUNCTUATION, SPACE } from './characters.ts';
import { Normaliser, type NormaliserSettings } from './normaliser.ts';
import { Pipeline, type Piece, type PipelineSettings } from './pipeline.ts';
import { Vocabulary } from './vocabulary.ts';

export interface WordPieceSettings extends PipelineSettings, NormaliserSettings {
  /** Marks a piece that continues a word. */
  readonly prefix: string;
  /** A word of more characters is unknown. */
  readonly longestWord: number;
  readonly unknown: number;
}

export class WordPiece extends Pipeline<WordPieceSettings> {
  override readonly lowerCase: boolean;
  private readonly vocabulary: Vocabulary;

  constructor(settings: WordPieceSettings) {
    super(settings, new Normaliser(settings));
    this.lowerCase = settings.lowerCase;
    this.vocabulary = new Vocabulary(settings.tokens, settings.prefix);
  }

  /** Spaces part words, and each punctuation mark is a word by itself. */
  protected addWords(text: Int32Array, from: number, to: number): void {
    let start = from;
    for (let at = from; at < to; at++) {
      const flags = CLASSES[text[at]];
      if (!(flags & (SPACE | PUNCTUATION))) continue;
      this.addWord(text, start, at);
      if (flags & PUNCTUATION) this.addWord(text, at, at + 1);
      start = at + 1;
    }
    this.addWord(text, start, to);
  }

  protected join(pieces: readonly Piece[]): string {
    const { prefix } = this.settings;
    const spaced = pieces.map(({ text }, i) => {
      if (i === 0 || /^[.,?!]/.test(text)) return text;
      return text.startsWith(prefix) ? text.slice(prefix.length) : ` ${text}`;
    });
    return spaced.join('');
  }

  /** A word with any part that the vocabulary cannot spell is unknown as a whole. */
  private addWord(text: Int32Array, start: number, end: number): void {
    const count = this.tokens.length;
    const tooLong = end - start > this.settings.longestWord;
    for (let at = start; at < end; at = this.vocabulary.end) {
      const id = tooLong ? -1 : this.vocabulary.longest(text, at, end, at > start);
      if (id < 0) {
        this.tokens.truncate(count);
        return this.add(this.settings.unknown, start, end);
      }
      this.add(id, at, this.vocabulary.end);
    }
  }

  private add(id: number, start: number, end: number): void {
    this.tokens.push(id, this.origin(start), this.origin(end - 1) + 1);
  }
}
