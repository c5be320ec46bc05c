/** A features model: a pack, the shared reader, and a classifier for each feature that has classes. */
import type { Document } from '../../data/document.ts';
import { NotesError } from '../../errors.ts';
import { toUnitLength } from '../../model/embeddings.ts';
import { passageLogits, passageOf, roomBeside, type Reader } from '../qa/passages.ts';
import { characters, type Job } from '../job.ts';
import { Memo } from '../memo.ts';
import type { Predictor, Scored } from '../task.ts';
import type { ModelFiles, PredictOptions } from '../types.ts';
import type { Wordings } from './answers.ts';
import { decide, type Finding, type Thresholds } from './decide.ts';
import { plain } from './examples.ts';
import { answersIn, findingsOf } from './extractor.ts';
import { truthOf, type FeatureColumns } from './labels.ts';
import type { Feature } from './pack.ts';
import { checkColumns } from './plan.ts';
import { saveParts, type Parts } from './saved-parts.ts';
import { scoreCells, type Cell } from './scores.ts';
import { taggersOf, type Tagger } from './text/pieces.ts';
import type { FeaturesPrediction, FeaturesTypes } from './types.ts';

const REMEMBERED_CHARACTERS = 2_000_000;

export class FeaturesPredictor implements Predictor<FeaturesTypes> {
  private readonly taggers: Tagger[];
  private readonly wordings: Wordings = new Memo(REMEMBERED_CHARACTERS);

  /** @param changed Columns that were named on loading, and so must be there. */
  constructor(
    private readonly reader: Reader,
    private readonly parts: Parts,
    private readonly thresholds: Thresholds,
    private readonly changed: FeatureColumns = {},
  ) {
    this.taggers = taggersOf(parts.pack);
  }

  predict(
    documents: readonly Document[],
    job: Job,
    options?: PredictOptions,
  ): Promise<FeaturesPrediction[]> {
    return this.read(this.taggers, documents, job, options?.evidence);
  }

  async evaluate(given: readonly Document[], job: Job): Promise<Scored<FeaturesTypes>> {
    checkColumns(this.changed, given);
    const columns = { ...this.parts.columns, ...this.changed };
    const isLabelled = (tagger: Tagger, document: Document): boolean =>
      truthOf(tagger, columns, document) !== undefined;
    const taggers = this.taggers.filter((tagger) => given.some((own) => isLabelled(tagger, own)));
    const documents = given.filter((own) => taggers.some((tagger) => isLabelled(tagger, own)));
    if (documents.length === 0) {
      throw new NotesError(
        (inFile) =>
          `None of the reports${inFile} is labelled for a feature; name a column with --feature NAME=COLUMN.`,
      );
    }
    const predictions = await this.read(taggers, documents, job);
    const cells = documents.map((document, i) =>
      taggers.flatMap((tagger): Cell[] => {
        const feature = tagger.feature.name;
        const truth = truthOf(tagger, columns, document);
        const { value } = predictions[i].features[feature];
        const group = document.patient ?? `\n${i}`;
        return truth === undefined ? [] : [{ feature, truth, value, group }];
      }),
    );
    const readings = documents.map(({ id }, i) => ({
      id,
      right: Object.fromEntries(cells[i].map((cell) => [cell.feature, cell.value === cell.truth])),
    }));
    return { scores: scoreCells(cells.flat(), documents.length), readings };
  }

  /** The reader's logits for the text, and what the classifiers make of their classes' names. */
  async signature(text: string): Promise<number[]> {
    const { encoder } = this.reader;
    const { features } = this.parts.pack;
    const [question, note] = [features[0].question, text].map(
      (own) => encoder.checkpoint.tokenizer.encode(own).ids,
    );
    const end = Math.min(note.length, roomBeside(this.reader, question));
    const tensor = passageLogits(this.reader, [
      passageOf(encoder, question, note, { start: 0, end }),
    ]);
    const logits = await tensor.data<'float32'>().finally(() => tensor.dispose());
    const scores: number[] = [];
    for (const { name, classes } of features) {
      const rows = await this.parts.classifiers
        .get(name)
        ?.scores(classes.map((own) => plain(own.name)));
      scores.push(...(rows ?? []).flatMap((row) => Array.from(row)));
    }
    return [...toUnitLength(logits), ...toUnitLength(Float32Array.from(scores))];
  }

  save(): Promise<ModelFiles> {
    return saveParts(this.parts, this.reader);
  }

  dispose(): void {
    this.reader.head.dispose();
    this.parts.classifiers.forEach((classifier) => classifier.dispose());
  }

  private async read(
    taggers: readonly Tagger[],
    documents: readonly Document[],
    job: Job,
    withEvidence = false,
  ): Promise<FeaturesPrediction[]> {
    const work = characters(documents);
    const advance = (share: number): Promise<void> => job.advance(share * work);
    const answers = await answersIn(this.reader, taggers, documents, advance, this.wordings);
    const found: { feature: Feature; findings: Finding[][] }[] = [];
    for (const [i, { feature }] of taggers.entries()) {
      const findings = await findingsOf(
        feature,
        this.parts.classifiers.get(feature.name),
        answers[i],
      );
      found.push({ feature, findings });
      await job.advance();
    }
    return documents.map(({ id }, i) => {
      const results = found.map(({ feature, findings }) => {
        const { value, answerScore, classScore } = decide(feature, findings[i], this.thresholds);
        return [feature.name, { value, answerScore, classScore }] as const;
      });
      const evidence = found.map(({ feature, findings }) => [feature.name, findings[i]] as const);
      const features = Object.fromEntries(results);
      return { id, features, ...(withEvidence && { evidence: Object.fromEntries(evidence) }) };
    });
  }
}
