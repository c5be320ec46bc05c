import { compareModels, type EmbedStudy } from '../../../analysis/compare.ts';
import { analysisOptions } from '../../../analysis/options.ts';
import { describeSample, sectionsOf, shortNames } from '../../../analysis/sections.ts';
import { planStudy } from '../../../analysis/study.ts';
import { labelsOf, type Document } from '../../../data/document.ts';
import { NotesError } from '../../../errors.ts';
import { DEFAULT_CHECKPOINT } from '../../../model/source.ts';
import type { Row } from '../../../tasks/description.ts';
import { openCheckpoint } from '../../checkpoint.ts';
import { openDataFile } from '../../data-file.ts';
import { pickFlags, type Flags } from '../flags.ts';
import { givenColumns } from '../options.ts';
import { checkOutput, writeRows } from '../per-document.ts';
import { sayWarnings } from '../read.ts';
import { print, say, showDownload, showProgress } from '../terminal.ts';
import { withEngine } from '../with-engine.ts';
import { sections } from '../words.ts';

export type AnalyseFlags = Flags & { model?: string[]; out?: string };

export async function analyse(path: string, flags: AnalyseFlags): Promise<void> {
  const models = [...new Set(flags.model ?? [DEFAULT_CHECKPOINT])];
  const format = await checkOutput(flags.out, [path]);
  const data = await openDataFile(path, givenColumns(flags));
  const options = analysisOptions.parse(pickFlags(analysisOptions, flags));
  const study = await planStudy(data.documents(), options).catch((error: unknown) => {
    throw error instanceof NotesError ? error.inFile(path) : error;
  });
  sayWarnings(data);
  // A mistake in the last name must not cost the work on the others.
  for (const name of models) {
    await openCheckpoint(name, { tokenizerOnly: true, onDownload: showDownload });
  }

  const titles = shortNames(models);
  const places: Row[] = [];
  const comparison = await withEngine(flags, (engine) => {
    const embed: EmbedStudy = async (model) => {
      const title = titles[models.indexOf(model)];
      const texts = [...study.labels, ...study.notes.map(({ text }) => text)];
      const vectors = await engine.embed(texts, model, {
        onProgress: ({ fraction }) => showProgress('Embedding', fraction, title),
      });
      const rows = vectors.splice(study.labels.length);
      if (flags.out) places.push(...(await placesOf(study.notes, rows, title)));
      return { rows, names: vectors };
    };
    return compareModels(study, models, embed);
  });
  if (flags.out) await writeRows(places, format, flags.out);
  comparison.warnings.forEach(say);
  print(
    flags.json
      ? JSON.stringify(comparison)
      : `${describeSample(comparison)}\n\n${sections(sectionsOf(comparison))}`,
  );
}

async function placesOf(
  notes: readonly Document[],
  vectors: readonly Float32Array[],
  model: string,
): Promise<Row[]> {
  const { mapNotes } = await import('../../../analysis/note-map.ts');
  const points = await mapNotes(vectors, async (done) => showProgress('Mapping', done, model));
  return notes.map((note, i) => {
    const [x, y] = Array.from(points.subarray(2 * i, 2 * i + 2), (value) => +value.toFixed(4));
    return { id: note.id, model, x, y, label: labelsOf(note)?.join('; ') ?? '' };
  });
}
