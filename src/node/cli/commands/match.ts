import { FLAGS } from '../../../context/flags.ts';
import { mentionRows } from '../../../context/rows.ts';
import { findConcepts } from '../../../lexicon/lexicon.ts';
import type { ConceptSpan } from '../../../lexicon/types.ts';
import type { Row } from '../../../tasks/description.ts';
import { splitLabel } from '../../lexicon-files.ts';
import type { Flags } from '../flags.ts';
import { checkOutputFile } from '../output.ts';
import { preparePerDocument } from '../per-document.ts';
import { openCues, openLexicon, type LexiconFlags } from './match-options.ts';

export type MatchFlags = Flags & LexiconFlags & { out?: string; approximate?: boolean };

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
      const spans = findConcepts(lexicon, text, { cues, approximate }).map(toRow);
      yield* format === 'jsonl' ? [{ id, spans }] : mentionRows(id, spans);
    }
  });
}

function toRow(span: ConceptSpan): Row {
  const { start, end, text, label, score } = span;
  const context = Object.fromEntries(FLAGS.map((flag) => [flag, span[flag]]));
  return { start, end, text, label, score, ...context, code: span.code, term: span.name };
}
