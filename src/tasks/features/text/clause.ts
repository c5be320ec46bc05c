/** Which result belongs to a name: "positive for ER and PR, HER2 negative" has three. */
import type { Kind, Piece } from './pieces.ts';
import { numeral } from './words.ts';

/** How many pieces after a name are searched: in its own sentence, and in all. */
const SENTENCE_REACH = 20;
const REACH = 32;
/** How many before it: in a list of tests, and between a result and its "for". */
const LIST_REACH = 16;
const LEAD_REACH = 9;

const kinds = (...all: Kind[]): ReadonlySet<Kind | undefined> => new Set(all);
const NAMES = kinds('name', 'test');
/** What settles a name: a result, a bare "no", or word that there is none yet. */
const ANSWERS = kinds('result', 'term', 'negation', 'pending');
const PLAIN = kinds('filler', 'verb', 'open', 'close', 'stop');
/** As in "grade of invasive carcinoma: 2". */
const OF_WHAT = kinds('link', 'despite', 'disease');
const PROSE = kinds('word', 'filler', 'verb', 'link', 'disease', 'despite', 'unit', 'not');
const LIST_ITEMS = kinds('name', 'test', 'word', 'filler', 'joiner', 'open', 'close');
const ENDS = kinds('name', 'test', 'subject', 'aside', 'unless');
const CELLS = /^(?:the )?(?:invasive )?(?:tumou?r|carcinoma|neoplastic|malignant) cells\b/;

/** A name among those listed with it. Each field indexes the pieces. */
export interface Listed {
  /** The first and last name of the list. */
  readonly first: number;
  readonly last: number;
  /** The first and last of the feature's own, which differ in "oestrogen receptor (ER)". */
  readonly from: number;
  readonly to: number;
}

export interface Claim {
  readonly at: number;
  /** A "no" before the name turns it round, as in "no ER was found". */
  readonly deniedAt?: number;
}

/** Out of range, it gives nothing. */
export function pieceAt(pieces: readonly Piece[], at: number): Piece | undefined {
  return at < 0 ? undefined : pieces.at(at);
}

export function listAround(pieces: readonly Piece[], from: number): Listed {
  const end = (start: number, step: number, only?: Kind): number => {
    let at = start;
    for (let count = 0; count < LIST_REACH; count++) {
      const next = neighbour(pieces, at, step);
      if (next === undefined || (only && pieces[next].kind !== only)) break;
      at = next;
    }
    return at;
  };
  const to = end(from, 1, 'name');
  return { first: end(from, -1), last: end(to, 1), from, to };
}

/** The next name in the same list. Tests that the pack does not know may lie between. */
function neighbour(pieces: readonly Piece[], from: number, step: number): number | undefined {
  const gap: Piece[] = [];
  for (let at = from + step; gap.length < 8; at += step) {
    const piece = pieceAt(pieces, at);
    if (!piece || !LIST_ITEMS.has(piece.kind) || /^(?:[-:=]|with)$/.test(piece.text)) return;
    if (NAMES.has(piece.kind)) {
      const rest = gap.filter(({ kind }) => kind === 'word' || kind === 'joiner');
      return [rest.at(0), rest.at(-1)].every((own) => own?.kind !== 'word') ? at : undefined;
    }
    gap.push(piece);
  }
  return undefined;
}

export function claimFor(pieces: readonly Piece[], listed: Listed): Claim | undefined {
  const inOrder = byPosition(pieces, listed);
  if (inOrder !== undefined) return { at: inOrder };
  const after = following(pieces, listed.last);
  const attached = after?.isAttached ? after.at : undefined;
  const lead = leading(pieces, listed.first);
  if (lead) {
    const { kind } = pieces[lead.at];
    const isFirst = listed.first === listed.from;
    const isSure = lead.isLinked && kind !== 'pending' && (isFirst || listed.to !== listed.last);
    const isDenial = kind === 'negation' && attached !== undefined;
    if (isDenial && pieces[attached].kind === 'result') return { at: attached, deniedAt: lead.at };
    if (attached === undefined || isSure) return { at: lead.at };
  }
  return after && { at: after.at };
}

/** A table's row of names and then its row of results, or "positive and negative respectively". */
function byPosition(pieces: readonly Piece[], { first, last, from }: Listed): number | undefined {
  const names = (upTo: number): number =>
    pieces.slice(first, upTo).filter(({ kind }) => NAMES.has(kind)).length;
  const results: number[] = [];
  const end = pieces
    .slice(last + 1, last + REACH)
    .findIndex(({ kind, text }) => ENDS.has(kind) || kind === 'stop' || text === 'respectively');
  const isOrdered = end >= 0 && pieces[last + 1 + end].text === 'respectively';
  for (let at = last + 1; at < Math.min(pieces.length, last + REACH); at++) {
    const { kind, isVerdict, stated } = pieces[at];
    if (isVerdict && stated && 'phrase' in stated) results.push(at);
    else if (isOrdered && at <= last + end) continue;
    else if (kind === 'open' || !(PLAIN.has(kind) || kind === 'joiner')) break;
  }
  const isLastTaken = results.length > 0 && leadsOn(pieces, results[results.length - 1]);
  const fits = results.length > 1 && results.length === names(last + 1) && !isLastTaken;
  return fits ? results[names(from)] : undefined;
}

/** The answer after a name, and whether it follows with no "and" or comma between. */
function following(
  pieces: readonly Piece[],
  last: number,
): { at: number; isAttached: boolean } | undefined {
  let found: { at: number; isAttached: boolean } | undefined;
  let [isAttached, isPlain, isFirstSentence] = [true, true, true];
  let sentence = last;
  for (let at = last + 1; at < Math.min(pieces.length, last + REACH); at++) {
    const { kind, text, isVerdict, isBare } = pieces[at];
    const close = kind === 'open' ? remarkEnd(pieces, at) : undefined;
    if (close !== undefined) {
      at = close;
      continue;
    }
    if (ENDS.has(kind) || (kind === 'stop' && found)) break;
    if (kind === 'stop')
      [isAttached, isPlain, isFirstSentence, sentence] = [false, true, false, at];
    if (kind === 'joiner' || kind === 'turn') isAttached = false;
    // Past the first sentence, a result must open its own, or be said of the tumour's cells.
    const isInReach = isFirstSentence
      ? at - last <= SENTENCE_REACH
      : isPlain || isOfCells(pieces, sentence, at);
    const isOffered = ANSWERS.has(kind) && text !== 'without' && pieces[at - 1].text !== 'or';
    if (isOffered && isInReach && (!isBare || (isPlain && standsAlone(pieces, at)))) {
      if (isAttached ? isForAnother(pieces, at) : leadsOn(pieces, at)) break;
      if (!isFirstSentence && isAboutElse(pieces, at)) break;
      const held = found && pieces[found.at];
      if (held && kind === 'pending') break;
      const takesOver = held?.kind === 'pending' ? pieces[at - 1].kind === 'verb' : isVerdict;
      if (!found || takesOver) found = { at, isAttached: found?.isAttached ?? isAttached };
      if (found.at === at && isVerdict && !isVague(pieces, at)) break;
    }
    isPlain &&=
      PLAIN.has(kind) || (isFirstSentence && OF_WHAT.has(kind)) || text === ',' || text === ';';
  }
  return found;
}

/** Where brackets close that hold no result of the name's: a control, or a key such as "(1, 2, 3)". */
function remarkEnd(pieces: readonly Piece[], open: number): number | undefined {
  const inside = pieces.slice(open + 1, open + 14);
  const length = inside.findIndex(({ kind }) => kind === 'close');
  const held = inside.slice(0, Math.max(0, length));
  if (length < 0 || held.some(({ kind }) => kind === 'unless')) return undefined;
  const isKey =
    !held.some(({ isVerdict }) => isVerdict) &&
    held.filter(({ text }) => numeral(text) !== undefined).length > 1;
  const isRemark = held.some(({ kind }) => kind === 'aside' || kind === 'subject');
  const isEmpty = !held.some(({ kind }) => ANSWERS.has(kind));
  // In "grade (I-III): II", the brackets are part of the heading.
  const [colon, answer] = [2, 3].map((step) => pieceAt(pieces, open + length + step));
  const isHeading = colon?.text === ':' && ANSWERS.has(answer?.kind);
  return isKey || isRemark || isEmpty || isHeading ? open + 1 + length : undefined;
}

/** "ER was stained. The tumour cells are positive", or "show staining in 90%". */
function isOfCells(pieces: readonly Piece[], stop: number, at: number): boolean {
  const { isVerdict, stated } = pieces[at];
  if (!isVerdict || !stated) return false;
  const words = pieces
    .slice(stop + 1, at)
    .map(({ text }) => text)
    .join(' ');
  return CELLS.test(words) && ('phrase' in stated || words.includes('stain'));
}

/** "<10% (negative)" leaves the class to the word. "<1% positive" does not. */
function isVague(pieces: readonly Piece[], at: number): boolean {
  const { stated } = pieces[at];
  const next = pieces
    .slice(at + 1, at + 4)
    .find(({ kind, text }) => !PLAIN.has(kind) && text !== ',');
  const isBound = stated !== undefined && 'number' in stated && stated.isLess && stated.number > 1;
  return isBound && next?.stated !== undefined && 'phrase' in next.stated;
}

/** As in "hormone receptors: positive for ER" and "ER but not PR", to any but the last name. */
function isForAnother(pieces: readonly Piece[], at: number): boolean {
  const [next, third] = [1, 2].map((step) => pieceAt(pieces, at + step));
  return pieces[at].text.startsWith('but ') || (next?.text === 'for' && third?.kind === 'test');
}

/** Whether a bare figure neither counts something else nor numbers the next item of a list. */
function standsAlone(pieces: readonly Piece[], at: number): boolean {
  const next = pieceAt(pieces, at + 1);
  const isGlued = next?.start === pieces[at].end && /^\p{L}/u.test(next.text);
  const isListed =
    pieces[at - 1].kind === 'stop' && next?.kind === 'stop' && pieces[at - 2].kind !== 'name';
  return next?.kind !== 'unit' && !isGlued && !isListed;
}

/** Whether a result introduces what comes after it, as in "and negative for HER2". */
function leadsOn(pieces: readonly Piece[], at: number): boolean {
  const rest = pieces.slice(at + 1, at + 5).filter(({ kind }) => kind !== 'filler');
  // A sentence that ends "positive for both" points back.
  const isOpen = (rest.at(1)?.kind ?? 'stop') !== 'stop';
  const isFor = rest.at(0)?.text === 'for' && isOpen && pieces[at - 1].kind !== 'stop';
  const next = rest.at(rest.at(0)?.kind === 'link' ? 1 : 0)?.kind;
  return isFor || next === 'test' || next === 'subject';
}

/** "No lymph nodes", "No tumour seen" and "Negative for carcinoma" answer no earlier sentence. */
function isAboutElse(pieces: readonly Piece[], at: number): boolean {
  const { kind, text } = pieces[at];
  const isFor = pieceAt(pieces, at + 1)?.kind === 'link';
  const isFarDenial = /^(?:no|without) \S+ /.test(text) && !text.includes('stain');
  return (
    kind === 'negation' || isFarDenial || (isFor && pieceAt(pieces, at + 2)?.kind === 'disease')
  );
}

/** The answer before a list, and whether a "for" or an "of" ties it to the list's first name. */
function leading(
  pieces: readonly Piece[],
  first: number,
): { at: number; isLinked: boolean } | undefined {
  const back = (from: number, reach: number, over: (piece: Piece) => boolean): number => {
    let at = from - 1;
    while (at >= 0 && from - at < reach && over(pieces[at])) at--;
    return at;
  };
  const isLead = (at: number): boolean =>
    ANSWERS.has(pieceAt(pieces, at)?.kind) &&
    !pieces[at].isBare &&
    pieceAt(pieces, at - 1)?.text !== 'or';

  // Going backwards, over any brackets: "positive for ER (strong) and PR".
  let isInside = false;
  const link = back(first, LIST_REACH, ({ kind, text }) => {
    if (kind === 'close' || kind === 'open') isInside = kind === 'close';
    return (
      (isInside && kind === 'result') || (LIST_ITEMS.has(kind) && text !== 'with' && text !== ':')
    );
  });
  const isWith = pieceAt(pieces, link)?.text === 'with';
  if (pieceAt(pieces, link)?.kind === 'link' || isWith) {
    const near = ({ kind, text }: Piece): boolean => PROSE.has(kind) && text !== ':';
    const at = isWith ? link - 1 : back(link, LEAD_REACH, near);
    const isLinked =
      !isWith && pieces.slice(link + 1, first).every(({ kind }) => kind === 'filler');
    if (isLead(at) && !(isWith && isTaken(pieces, at))) return { at, isLinked };
  }
  const at = back(first, 4, ({ kind, text }) => PROSE.has(kind) && /^\p{L}+$/u.test(text));
  const isNear = at === first - 1 || pieceAt(pieces, at)?.kind !== 'pending';
  return isLead(at) && isNear && !isTaken(pieces, at) ? { at, isLinked: false } : undefined;
}

/** Whether a result follows an earlier name, as the first does in "ER positive PR negative". */
function isTaken(pieces: readonly Piece[], at: number): boolean {
  const before = pieces.slice(Math.max(0, at - 6), at);
  const owner = before.findLast(({ kind }) => !['filler', 'verb', 'result', 'word'].includes(kind));
  // "LVI: no LVI seen" denies both.
  if (owner?.kind === 'name') return pieces[at].kind !== 'negation';
  return owner?.kind === 'test' || owner?.kind === 'subject';
}
