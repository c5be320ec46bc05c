/** PEFT LoRA and SetFit, trained in Python on a few notes of each label. */
import type { LabelledDocument } from '../../src/data/document.ts';
import { macroF1 } from '../../src/train/metrics.ts';
import { checkpointFolder } from '../harness/models.ts';
import { startPython } from '../harness/python.ts';
import type { Context } from '../harness/row.ts';
import { LORA } from '../shared/lora-job.ts';

const FEW_SHOT = { file: 'few_shot.py', packages: ['transformers', 'peft', 'setfit'] };

const SETTINGS = {
  lora: { ...LORA, rate: 2e-3, batch: 4, epochs: 6, longest: 256, seed: 0 },
  setfit: { rate: 2e-5, batch: 4, iterations: 2, strength: 20, longest: 256, seed: 0 },
};
export type PeerName = keyof typeof SETTINGS;

/** What training took, and what it left. */
export interface Cost {
  readonly seconds: number;
  readonly parameters: number;
  readonly bytes: number;
}

type Peer = (
  folder: string,
  texts: string[],
  labels: number[],
  test: string[],
  setting: object,
) => Cost & { predicted: number[] };

type TrainPeer = (
  name: PeerName,
  changes: object,
) => Promise<Cost & { macroF1: number; setting: object }>;

export async function startFewShotPeers(
  context: Context,
  model: string,
  train: readonly LabelledDocument[],
  test: readonly LabelledDocument[],
): Promise<TrainPeer> {
  const labels = [...new Set(train.map(({ label }) => label))];
  const [classes, truth] = [train, test].map((part) =>
    part.map(({ label }) => labels.indexOf(label)),
  );
  const [texts, testTexts] = [train, test].map((part) => part.map(({ text }) => text));
  const folder = await checkpointFolder(model);
  const python = await startPython<Record<PeerName, Peer>>(context, FEW_SHOT);
  return async (name, changes) => {
    const setting = { ...SETTINGS[name], ...changes };
    const { predicted, ...cost } = await python[name](folder, texts, classes, testTexts, setting);
    return { ...cost, macroF1: macroF1(truth, predicted, labels.length), setting };
  };
}
