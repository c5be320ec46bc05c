import { describeStatus, FLAGS } from '../../../context/flags.ts';
import { findConcepts } from '../../../lexicon/lexicon.ts';
import type { ConceptSpan } from '../../../lexicon/types.ts';
import type { Row } from '../../../tasks/description.ts';
import { splitLabel } from '../../lexicon-files.ts';
import type { Flags } from '../flags.ts';
import { checkOutputFile } from '../output.ts';
import { preparePerDocument } from '../per-document.ts';
import { openCues, openLexicon, type LexiconFlags } from './match-options.ts';

export type MatchFlags = Flags & LexiconFlags & { out?: string; approximate?: boolean };

/** A table has a row for each mention. A note with none keeps a row, to show that it was read. */
const NO_MENTION = Object.fromEntries(
  ['status', 'start', 'end', 'text', 'label', 'score', ...FLAGS, 'code', 'term'].map((key) => [
    key,
    undefined,
  ]),
);

export async function match(path: string, flags: MatchFlags): Promise<void> {
  const { out, approximate } = flags;
  const run = await preparePerDocument(path, flags);
  for (const input of [...(flags.lexicon ?? []), flags.cues, flags.semanticTypes]) {
    if (out !== undefined && input) await checkOutputFile(out, (await splitLabel(input)).path);
  }
  const cues = await openCues(flags);
  const lexicon = await openLexicon(flags);
  await run('Matching', function* (documents, _, format) {
    for (const { id, text } of documents) {
      const spans = findConcepts(lexicon, text, { cues, approximate });
      if (format === 'jsonl') yield { id, spans: spans.map(toRow) };
      else if (spans.length === 0) yield { id, ...NO_MENTION };
      else yield* spans.map((span) => ({ id, status: describeStatus(span), ...toRow(span) }));
    }
  });
}

function toRow(span: ConceptSpan): Row {
  const { start, end, text, label, score } = span;
  const context = Object.fromEntries(FLAGS.map((flag) => [flag, span[flag]]));
  return { start, end, text, label, score, ...context, code: span.code, term: span.name };
}
