/** Passages that look like results and are not: definitions, reference ranges, controls, other lesions. */
import { pieceAt } from './clause.ts';
import type { Kind, Piece } from './pieces.ts';

const BEFORE = 12;
const AFTER = 5;
const METHOD = /^(?:by|per|using|according)$/;

/** @param from The first and last piece of a name with its result. */
export function isAside(pieces: readonly Piece[], from: number, to: number): boolean {
  const before = pieces.slice(Math.max(0, from - BEFORE), from).reverse();
  const after = pieces.slice(to + 1, to + 1 + AFTER);
  const meets = (side: Piece[], wanted: Kind, ends: readonly Kind[]): boolean =>
    side.find(({ kind }) => kind === wanted || ends.includes(kind))?.kind === wanted;
  // "Controls stain well, and ER is positive" is a result.
  const clause = before.slice(0, indexOrEnd(before, ','));
  // "A positive ER" is any such result.
  const isGeneral = before.at(0)?.text === 'a' && isWorded(pieces[from]);
  // "Grade 2 in situ and invasive carcinoma" is about both.
  const isShared = after.some(({ kind }, i) => kind === 'despite' && after[i - 1]?.text === 'and');
  // And so is "invasive and in situ carcinoma, grade 2".
  const lesion = before.findIndex(({ kind }) => kind === 'unless');
  const isPaired =
    before.at(lesion + 1)?.text === 'and' && before.at(lesion + 2)?.kind === 'despite';
  // "Positive by ASCO criteria" is a result, and so is "ER: negative" before "Control: adequate".
  const method = after.findIndex(({ text }) => METHOD.test(text));
  const isField =
    pieceAt(pieces, to - 1)?.text === ':' &&
    after.some(({ text }, i) => text.startsWith('control') && after.at(i + 1)?.text === ':');
  const remark = isField ? [] : after.slice(0, method < 0 ? AFTER : method);
  // The grade of "invasive ductal carcinoma grade 2" is its own, whatever follows.
  const isOwned =
    before.at(0)?.kind === 'disease' && meets(before.slice(0, 3), 'despite', ['stop']);
  const isOther =
    (!isPaired && meets(before, 'unless', ['stop', 'turn', 'despite'])) ||
    (!isShared &&
      !isOwned &&
      meets(after, 'unless', ['stop', 'turn', 'joiner', 'open', 'close', 'despite']));
  return (
    isGeneral ||
    meets(clause, 'aside', ['stop', 'turn', 'close']) ||
    meets(remark, 'aside', ['stop', 'turn', 'joiner', 'open', 'name', 'test']) ||
    (isOther && !pieces.slice(from, to + 1).some(({ isSpecific }) => isSpecific))
  );
}

/** Whether a result starts a key, such as "Negative <1%, Positive >=1%". */
export function startsKey(pieces: readonly Piece[], at: number): boolean {
  const isBounded = (result: number): boolean => {
    const next = result + (/^[.:=]$/.test(pieceAt(pieces, result + 1)?.text ?? '') ? 2 : 1);
    return isWorded(pieces[result]) && /^[<>\d]/.test(pieceAt(pieces, next)?.text ?? '');
  };
  if (!isBounded(at)) return false;
  for (let next = at + 1; next < Math.min(pieces.length, at + BEFORE); next++) {
    const { kind, text } = pieces[next];
    if (['name', 'test', 'aside', 'subject'].includes(kind)) return false;
    if (isBounded(next) && text !== pieces[at].text) return true;
  }
  return false;
}

function isWorded({ isVerdict, stated }: Piece): boolean {
  return isVerdict === true && stated !== undefined && 'phrase' in stated;
}

function indexOrEnd(pieces: readonly Piece[], text: string): number {
  const at = pieces.findIndex((piece) => piece.text === text);
  return at < 0 ? pieces.length : at;
}
