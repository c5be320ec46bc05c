/** Writes CoNLL: a token and its IOB2 tag to a line, with an empty line after each line of text. */
import type { Document } from '../document.ts';
import type { Warn } from '../table.ts';
import { lossesIn, type Losses } from './losses.ts';
import { CodePoints } from './offsets.ts';
import type { Span } from './types.ts';

/** Python also splits at these controls, and a token of only invisible characters looks empty. */
// eslint-disable-next-line no-control-regex
const SPACE = /[\s\0-\x1f\x85\u200b]/;
const WORD = /[\p{L}\p{N}]/u;
/** Accents, skin tones and the joiner in emoji stay with what comes before. */
const ATTACHED = /\p{M}|\p{Emoji_Modifier}|\u200d/u;

export async function* writeConll(
  documents: AsyncIterable<Document> | Iterable<Document>,
  warn: Warn = () => {},
): AsyncIterable<string> {
  const losses = lossesIn('CoNLL', warn);
  for await (const document of documents) {
    losses.warn('CoNLL holds tokens, not the ids or spacing of notes.');
    losses.beyond(document, ['id', 'text', 'spans']);
    yield `-DOCSTART-\tO\n\n${tagged(document, losses)}`;
  }
}

function tagged({ text, spans = [] }: Document, losses: Losses): string {
  const owners = ownersOf(spans, new CodePoints(text).length, losses);
  const begun = new Set<Span>();
  const lines: string[] = [];
  let token = '';
  let last: Span | undefined;
  let inWord = false;
  let afterJoiner = false;
  const endToken = (): void => {
    if (token === '') return;
    const tag = last ? `${begun.has(last) ? 'I' : 'B'}-${losses.word(last.label)}` : 'O';
    if (last) begun.add(last);
    lines.push(`${token}\t${tag}\n`);
    token = '';
  };
  const endSentence = (): void => {
    if (lines.length > 0 && lines.at(-1) !== '\n') lines.push('\n');
  };

  let point = 0;
  for (const character of text) {
    const owner = owners[point++];
    if (SPACE.test(character)) {
      endToken();
      // A span that crosses lines must stay in one sentence.
      if (/[\r\n]/.test(character) && !owner) endSentence();
      continue;
    }
    const attached = ATTACHED.test(character);
    const word = WORD.test(character);
    if (owner !== last || !(attached || afterJoiner || (word && inWord))) endToken();
    token += character;
    last = owner;
    if (!attached) inWord = word;
    afterJoiner = character === '\u200d';
  }
  endToken();
  endSentence();
  if (owners.some((owner) => owner && !begun.has(owner))) {
    losses.warn('CoNLL cannot hold a span of only white space, so such spans were left out.');
  }
  return lines.join('');
}

/** The one span at each code point. Of those that overlap, the first and then the longest wins. */
function ownersOf(spans: readonly Span[], length: number, { warn }: Losses): (Span | undefined)[] {
  const pieces = spans.flatMap(({ label, ...span }) => {
    if (span.fragments) warn('CoNLL cannot hold a discontinuous span, so each part became a span.');
    if (span.attributes ?? span.code ?? span.comment) {
      warn('CoNLL cannot hold attributes, codes or comments; write JSON Lines to keep them.');
    }
    return (span.fragments ?? [span]).map(({ start, end }) => ({ start, end, label }));
  });
  const owners = new Array<Span | undefined>(length);
  let free = 0;
  for (const piece of pieces.sort((a, b) => a.start - b.start || b.end - a.end)) {
    if (piece.start < free) {
      warn('CoNLL cannot hold spans that overlap, so the first and longest of them was kept.');
    } else {
      owners.fill(piece, piece.start, piece.end);
      free = piece.end;
    }
  }
  return owners;
}
