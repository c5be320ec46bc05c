/** Gives a trained model the scores that it would have had, had its run held out these documents. */
import { jsonBytes } from '../json.ts';
import { CARD_FILE, MANIFEST_FILE } from './archive.ts';
import { modelCard } from './card.ts';
import { descriptionOf, type TaskName, type Tasks } from './descriptions.ts';
import { readManifest, type Manifest } from './manifest.ts';
import type { Scored } from './task.ts';
import type { ModelFiles, Run } from './types.ts';

/** A saved model, with its findings where those were kept too. */
export type Trained = Pick<Run, 'files'> & Partial<Pick<Run, 'findings'>>;

/** The two files of a saved model that describe the rest. */
export function describingFiles(manifest: Manifest): ModelFiles {
  return {
    [CARD_FILE]: new TextEncoder().encode(modelCard(manifest)),
    [MANIFEST_FILE]: jsonBytes(manifest),
  };
}

/** @param tested Absent if there was no test. */
export function withTestScores(
  { files, findings }: Trained,
  tested?: Scored<Tasks[TaskName]>,
): Run {
  const saved = readManifest(files);
  const description = descriptionOf(saved.task);
  const test = tested ? description.evaluation(tested.scores).n : 0;
  const counts = { ...saved.report.counts, test };
  const summary = { ...saved, report: { ...saved.report, counts, scores: tested?.scores } };
  return {
    summary,
    files: { ...files, ...describingFiles(summary) },
    findings: { ...(findings ?? description.noFindings), test: tested?.readings ?? [] },
  };
}
