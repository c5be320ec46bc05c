/** Narrows a large lexicon to the terms that are spelt most like a phrase, for only those to be embedded. */
import { foldPhrase } from '../../lexicon/fold.ts';

const GRAM = 4;
/** The most terms that one phrase looks at, by way of its rarest pieces. */
const MOST_VISITS = 200_000;

export class Shortlist {
  private readonly postings = new Map<string, number[]>();
  private readonly sizes: number[] = [];

  constructor(terms: Iterable<string>) {
    for (const term of terms) {
      const pieces = piecesOf(term);
      for (const piece of pieces) {
        const list = this.postings.get(piece);
        if (list) list.push(this.sizes.length);
        else this.postings.set(piece, [this.sizes.length]);
      }
      this.sizes.push(pieces.size);
    }
  }

  /** The indices of the terms that share a piece with it, the most alike first. */
  rank(phrase: string): number[] {
    const pieces = piecesOf(phrase);
    const lists = Array.from(pieces, (piece) => this.postings.get(piece) ?? []);
    const shared = new Map<number, number>();
    let visits = 0;
    for (const list of lists.sort((a, b) => a.length - b.length)) {
      if (visits > 0 && visits + list.length > MOST_VISITS) break;
      visits += list.length;
      const rarity = Math.log(1 + this.sizes.length / list.length);
      for (const term of list) shared.set(term, (shared.get(term) ?? 0) + rarity);
    }
    return Array.from(shared, ([term, sum]) => [term, sum / (pieces.size + this.sizes[term])])
      .sort((a, b) => b[1] - a[1])
      .map(([term]) => term);
  }
}

function piecesOf(phrase: string): Set<string> {
  const spelt = ` ${foldPhrase(phrase)} `;
  const pieces = new Set<string>();
  for (let i = 0; i + GRAM <= spelt.length; i++) pieces.add(spelt.slice(i, i + GRAM));
  return pieces;
}
