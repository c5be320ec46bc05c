/**
 * Reads CoNLL. One rule serves IO, IOB1, IOB2, BIOES and BILOU: a span starts at B, S or U or where
 * the label changes, and ends at E, L, S or U. Tokens are joined by spaces, and sentences by line ends.
 */
import { UserError } from '../../errors.ts';
import type { Document } from '../document.ts';
import { MAX_NOTE_LENGTH } from '../limits.ts';
import { readLines } from '../lines.ts';
import { isBlank, type DataFile } from '../table.ts';
import { cellsOf, COMMENT, DOCUMENT_START, findLayout, TAG, type Layout } from './conll-layout.ts';
import { tooLong } from './draft.ts';
import type { Context, Format } from './format.ts';
import { countCodePoints } from './offsets.ts';
import { UNTYPED, type Span } from './types.ts';

export const CONLL: Format = {
  format: 'conll',
  recognises: (head) => findLayout(head) !== undefined,
  read,
};

interface Token {
  text: string;
  prefix: string;
  /** Absent outside a span. */
  label?: string;
}

class Builder {
  text = '';
  length = 0;
  readonly spans: Span[] = [];
  private open?: Span;
  private separator = '';

  add({ text, prefix, label }: Token): void {
    const start = this.length + this.separator.length;
    this.text += this.separator + text;
    this.length = start + countCodePoints(text);
    this.separator = ' ';
    if (label === undefined) this.open = undefined;
    else if (this.open?.label === label && !'BSU'.includes(prefix)) this.open.end = this.length;
    else this.spans.push((this.open = { start, end: this.length, label }));
    if ('ELSU'.includes(prefix)) this.open = undefined;
  }

  endSentence(): void {
    this.open = undefined;
    if (this.length > 0) this.separator = '\n';
  }
}

async function* read(file: DataFile, { head, report, nextId }: Context): AsyncGenerator<Document> {
  const layout = findLayout(head);
  if (!layout) return;
  let builder = new Builder();
  function* finish(): Generator<Document> {
    if (builder.length > 0) yield { id: nextId(), text: builder.text, spans: builder.spans };
    builder = new Builder();
  }

  let begun = false;
  for await (const [number, line] of readLines(file, report.warn)) {
    if (DOCUMENT_START.test(line) || (isBlank(line) && !layout.documents)) yield* finish();
    else if (isBlank(line)) builder.endSentence();
    else {
      const place = `${file.name}, line ${number}`;
      const token = parseToken(line, layout);
      if (token) {
        builder.add(token);
        begun = true;
        if (builder.length > MAX_NOTE_LENGTH) throw tooLong(place);
      } else if (/^\s/.test(line) && TAG.test(line.trim())) {
        report.skip(place, 'its token is only white space');
      } else if (COMMENT.test(line)) continue;
      else if (!begun) report.skip(place, 'it comes before the first token and has no tag');
      else {
        throw new UserError(
          `Line ${number} of ${file.name} is not a token with a tag such as O or B-Drug; mend that line, or export the file again if it is cut off.`,
        );
      }
    }
  }
  yield* finish();
}

function parseToken(line: string, layout: Layout): Token | undefined {
  // Tabs and spaces may be mixed in one file.
  const cells = cellsOf(line, layout.tabs && line.trim().includes('\t'));
  const text = cells[layout.token];
  const tag = cells.at(layout.tag);
  if (!text || !tag || cells.length + layout.tag <= layout.token) return undefined;
  if (tag.toUpperCase() === 'O') return { text, prefix: 'O' };
  if (layout.bare) return /^#.*=/.test(line) ? undefined : { text, prefix: 'I', label: tag };
  const [, prefix, label = UNTYPED] = TAG.exec(tag) ?? [];
  return prefix ? { text, prefix: prefix.toUpperCase(), label } : undefined;
}
