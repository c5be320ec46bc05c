import { count } from '../../../count.ts';
import { PhraseReview, type Proposal } from '../../../phrases/review.ts';
import { surveyPhrases } from '../../../phrases/survey.ts';
import type { Row } from '../../../tasks/description.ts';
import { openDataFile } from '../../data-file.ts';
import { pickFlags } from '../flags.ts';
import { givenColumns } from '../options.ts';
import { checkOutput, writeRows } from '../per-document.ts';
import { readAll } from '../read.ts';
import { endProgress, say, showProgress } from '../terminal.ts';
import { withEngine } from '../with-engine.ts';
import { openLexicon } from './match-options.ts';
import { proposeOptions, type ProposeFlags } from './propose-options.ts';

export async function propose(path: string, flags: ProposeFlags): Promise<void> {
  const { model, top } = proposeOptions.parse(pickFlags(proposeOptions, flags));
  const format = await checkOutput(flags.out, [path, ...(flags.lexicon ?? [])]);
  const notes = await readAll(await openDataFile(path, givenColumns(flags)));
  const lexicon = await openLexicon(flags);
  const survey = await surveyPhrases(
    notes.map(({ text }) => text),
    (text) => lexicon.match(text),
  );
  if (survey.share < 1) say(`Counts are from a sample of ${count(survey.notes.length, 'note')}.`);
  const { proposals } = await withEngine(flags, (engine) =>
    new PhraseReview(survey, (texts) =>
      engine.embed(texts, model, {
        onProgress: ({ fraction }) => showProgress('Embedding', fraction),
      }),
    ).round([], { models: [model], size: top, matches: false }),
  );
  endProgress();
  await writeRows(proposals.map(toRow), format, flags.out);
}

/** A lexicon's reader takes `phrase` and `label`, and passes over the other columns. */
function toRow({ text, label, count, chance, nearest, excerpts: [shown] }: Proposal): Row {
  const rounded = (value: number): number => Number(value.toFixed(3));
  return {
    phrase: text,
    label,
    mentions: count,
    chance: rounded(chance),
    nearest: nearest?.text,
    similarity: nearest && rounded(nearest.similarity),
    example: (shown.before + shown.text + shown.after).replace(/\s+/g, ' '),
  };
}
