/** Cuts from a report the few words that could answer a feature's question. No model is needed. */
import type { Range } from '../../../data/annotations/types.ts';
import { isAside, startsKey } from './asides.ts';
import { claimFor, listAround, pieceAt, type Listed } from './clause.ts';
import type { Kind, Piece, Stated, Tagger } from './pieces.ts';
import type { Word } from './words.ts';

export interface Passage {
  /** What the reader is shown, in order. Of a list of tests, only the feature's own name is left. */
  readonly parts: readonly Piece[];
  /** The stretch of the report to show a person. */
  readonly sentence: Range;
  /** Its result, if that is in figures or in words that the pack knows, and which part it is. */
  readonly known?: Stated & { readonly part: number };
}

/** The most pieces of a passage on each side of the name, where its result is not known. */
const UNKNOWN_REACH = 12;
/** And of the sentence that a person sees, on each side of the passage. */
const SHOWN_REACH = 14;
const EDGES = new Set<Kind>(['stop', 'name', 'test', 'subject', 'turn']);

/**
 * Results beside the feature's name; failing those, terms and epithets; failing those, whatever
 * is said around the name, unless it is that the test is still to come.
 */
export function cutPassages(tagger: Tagger, words: readonly Word[]): Passage[] {
  const pieces = tagger.tag(words);
  const [named, alone, unknown]: Passage[][] = [[], [], []];
  for (let at = 0; at < pieces.length; at++) {
    const { kind, stated } = pieces[at];
    if (kind === 'term' && stated && !isAside(pieces, at, at)) {
      const parts = [{ ...pieces[at], text: `${tagger.feature.synonyms[0]}:` }, pieces[at]];
      alone.push({ parts, sentence: sentenceOf(pieces, at, at), known: { ...stated, part: 1 } });
    }
    if (kind !== 'name') continue;
    const listed = listAround(pieces, at);
    const passage = passageAt(tagger, pieces, listed);
    if (passage && !passage.known) unknown.push(passage);
    else if (passage) (isEpithet(pieces, listed) ? alone : named).push(passage);
    at = listed.to;
  }
  return [named, alone, unknown].find((tier) => tier.length > 0) ?? [];
}

function passageAt(tagger: Tagger, pieces: readonly Piece[], listed: Listed): Passage | undefined {
  const { first, last } = listed;
  const cut = (from: number, to: number, at?: number, stated?: Stated): Passage | undefined => {
    const [low, high] = [Math.min(at ?? first, first), Math.max(at ?? last, last)];
    if (isAside(pieces, low, high)) return undefined;
    const name = { ...pieces[listed.from], text: tagger.feature.synonyms[0] };
    const after = pieces.slice(last + 1, to + 1);
    const parts = [...pieces.slice(from, first), name, ...(stated ? withoutDetours(after) : after)];
    const known = at !== undefined && stated && { ...stated, part: parts.indexOf(pieces[at]) };
    return { parts, sentence: sentenceOf(pieces, from, to), ...(known && { known }) };
  };

  const claim = claimFor(pieces, listed);
  const sign = claim ? undefined : minusAfter(pieces, listed);
  if (sign !== undefined && tagger.minus) return cut(first, sign, sign, tagger.minus);
  if (!claim) {
    const [from, to] = [edge(pieces, first, -1), edge(pieces, last, 1)];
    const rest = [...pieces.slice(from, first), ...pieces.slice(last + 1, to + 1)];
    const isIdle = rest.some(({ kind }) => ['pending', 'aside', 'unless'].includes(kind));
    return isIdle || !rest.some(({ kind }) => kind === 'word') ? undefined : cut(from, to);
  }
  const { at, deniedAt } = claim;
  const { kind, stated = kind === 'negation' ? tagger.absence : undefined } = pieces[at];
  if (!stated || startsKey(pieces, at)) return undefined;
  const isDenied = deniedAt !== undefined && 'phrase' in stated;
  const meant = isDenied ? { ...stated, denied: true } : stated;
  return cut(Math.min(deniedAt ?? at, first), Math.max(at, last), at, meant);
}

/** The way from a name to its result, less the brackets that close and the sentences between. */
function withoutDetours(pieces: readonly Piece[]): Piece[] {
  const kept: Piece[] = [];
  for (const piece of pieces) {
    const opener = piece.kind === 'close' ? 'open' : 'stop';
    const isEnd = piece.kind === 'close' || piece.kind === 'stop';
    const from = isEnd ? kept.findLastIndex(({ kind }) => kind === opener) : -1;
    if (from >= 0) kept.length = from;
    if (from < 0 || piece.kind === 'stop') kept.push(piece);
  }
  return kept;
}

/** "HER2-positive breast cancer" is as likely to come from a footnote as to be a result. */
function isEpithet(pieces: readonly Piece[], { last }: Listed): boolean {
  const [hyphen, result, noun] = [1, 2, 3].map((step) => pieceAt(pieces, last + step));
  const isJoined = hyphen?.text === '-' && result?.start === pieces[last].end + 1;
  return isJoined && ['word', 'disease', 'despite'].includes(noun?.kind ?? 'stop');
}

/** The sign of "ER-," or "ER (-)". That of "ER-ICA" or "ER - see below" is none. */
function minusAfter(pieces: readonly Piece[], { first, last }: Listed): number | undefined {
  const [sign, next, third] = [1, 2, 3].map((step) => pieceAt(pieces, last + step));
  if (sign?.kind === 'open' && next?.text === '-' && third?.kind === 'close') return last + 2;
  if (sign?.text !== '-') return undefined;
  // After "ER +", a dash is a sign however it is spaced.
  const isInRun = [1, 2].some((step) => pieceAt(pieces, first - step)?.text === '+');
  const isSign = isInRun || sign.start === pieces[last].end || next?.text === ',';
  if (isInRun && (next?.kind === 'disease' || next?.text === 'invasive')) return last + 1;
  const isLast = !next || ['joiner', 'turn', 'close', 'test', 'stop'].includes(next.kind);
  return isSign && isLast ? last + 1 : undefined;
}

/** The furthest piece of the clause, in one direction. */
function edge(pieces: readonly Piece[], from: number, step: number): number {
  return furthest(pieces, from, step, UNKNOWN_REACH, (kind) => EDGES.has(kind));
}

function sentenceOf(pieces: readonly Piece[], from: number, to: number): Range {
  const end = (at: number, step: number): Piece =>
    pieces[furthest(pieces, at, step, SHOWN_REACH, (kind) => kind === 'stop')];
  return { start: end(from, -1).start, end: end(to, 1).end };
}

function furthest(
  pieces: readonly Piece[],
  from: number,
  step: number,
  reach: number,
  isEdge: (kind: Kind) => boolean,
): number {
  let at = from;
  while (Math.abs(at - from) < reach && !isEdge(pieceAt(pieces, at + step)?.kind ?? 'stop')) {
    at += step;
  }
  return at;
}
