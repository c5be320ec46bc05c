/** Reads PubTator: a title line, an abstract line, then mentions and relations parted by tabs. */
import type { Document } from '../document.ts';
import { readLines } from '../lines.ts';
import { isBlank, type DataFile } from '../table.ts';
import { assemble, defined, emptyDraft, hasText, type Draft } from './draft.ts';
import type { Context, Format } from './format.ts';
import { locate } from './offsets.ts';
import type { CodeRelation, Report } from './types.ts';

export const PUBTATOR: Format = {
  format: 'pubtator',
  recognises: (head) =>
    /^([^|\t\r\n]{1,200})\|t\|[^\r\n]*[\r\n]\s*\1(\|a\||\t)/im.test(head.slice(0, 1 << 16)),
  read,
};

const PASSAGE = /^([^|\t]+)\|([ta])\|(.*)$/is;
const NO_CODE = ['', '-', '-1'];

interface Article {
  id: string;
  place: string;
  passages: string[];
  draft: Draft;
  codeRelations: CodeRelation[];
}

async function* read(file: DataFile, { report }: Context): AsyncGenerator<Document> {
  let article: Article | undefined;
  for await (const [number, line] of readLines(file, report.warn)) {
    if (isBlank(line)) continue;
    const place = `${file.name}, line ${number}`;
    const [, written, kind, passage] = PASSAGE.exec(line) ?? [];
    if (written) {
      const id = written.trim();
      if (article?.id !== id || kind.toLowerCase() === 't') {
        if (article) yield* finish(article, report);
        article = { id, place, passages: [], draft: emptyDraft(), codeRelations: [] };
      }
      article.passages.push(passage);
      continue;
    }
    const [id, ...cells] = line.split('\t');
    if (article?.id !== id.trim())
      report.skip(place, 'it does not start with the id of the title above it');
    else if (!addLine(article, cells, place))
      report.skip(place, 'it is not a whole mention or relation');
  }
  if (article) yield* finish(article, report);
}

function addLine({ draft, codeRelations }: Article, cells: string[], place: string): boolean {
  const fields = cells.map((cell) => cell.trim());
  if (/^\d+$/.test(fields[0])) {
    const [start, end, , label, code = '', term] = fields;
    if (!label || !/^\d+$/.test(end)) return false;
    const details = NO_CODE.includes(code) ? {} : { code, ...(term && { term }) };
    const ranges = [{ start: Number(start), end: Number(end) }];
    draft.spans.push({ place, label, ranges, quote: cells[2], details });
    return true;
  }
  const [label, from, to, comment] = fields;
  if (!label || !from || !to) return false;
  codeRelations.push({ from, to, label, ...defined({ comment: comment || undefined }) });
  return true;
}

function* finish(article: Article, report: Report): Generator<Document> {
  const { id, place, passages, draft, codeRelations } = article;
  const text = textOf(passages, draft, place);
  if (!hasText(text, place, report)) return;
  const annotations = assemble({ text, place }, draft, report);
  yield { id, text, ...annotations, ...(codeRelations.length > 0 && { codeRelations }) };
}

/**
 * Offsets count one character between the title and the abstract. Spaces at the end of a line may be
 * the title's own or an editor's, and the mentions tell which.
 */
function textOf(passages: string[], { spans }: Draft, place: string): string {
  const written = passages.join(' ').trimEnd();
  const trimmed = passages
    .map((passage) => passage.trimEnd())
    .join(' ')
    .trimEnd();
  const placed = (text: string): number =>
    locate({ text, place }, spans, { warn() {}, skip() {} }).filter(Boolean).length;
  return written === trimmed || placed(written) > placed(trimmed) ? written : trimmed;
}
