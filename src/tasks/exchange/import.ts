/** Makes a Bedside classifier of an adapter that PEFT trained for sequence classification. */
import type { z } from 'zod';
import { UserError } from '../../errors.ts';
import type { Adapter } from '../../model/adapter.ts';
import { matchPeft } from '../../model/adapters/peft.ts';
import type { Checkpoint } from '../../model/checkpoint.ts';
import { longestWindow } from '../../model/encoder.ts';
import { headsOf } from '../../model/heads/descriptions.ts';
import { hasTransform } from '../../model/heads/transform.ts';
import { writeSafetensors, type StoredTensors } from '../../model/safetensors.ts';
import type { DeviceInfo } from '../../tensor/options.ts';
import type { LinearHead } from '../../train/logistic.ts';
import { attachPeft, disposeAdapter, optionsOf } from '../adapters.ts';
import { ADAPTER_CONFIG_FILE, ADAPTER_FILE } from '../archive.ts';
import { Baseline } from '../classify/baseline.ts';
import { Classifier } from '../classify/classifier.ts';
import { classifyOptions } from '../classify/options.ts';
import type { Reader } from '../classify/reader.ts';
import type { Engine } from '../engine.ts';
import { recordAnswer } from '../known-answer.ts';
import { FORMAT_VERSION, type Manifest } from '../manifest.ts';
import { parseOptions } from '../options.ts';
import { describingFiles } from '../rescore.ts';
import { describeBase } from '../run.ts';
import type { ModelFiles, Run } from '../types.ts';
import { importOptions, type ImportOptions } from './import-options.ts';
import { baseOf, peftSettings, peftTensors } from './peft-files.ts';
import { SEQUENCE_TASK } from './sequence-head.ts';
import { sequenceReader } from './sequence-reader.ts';

const IMPORTED =
  'This model was imported from PEFT. Bedside has not seen its training notes, so it has no baseline and flags no note as unfamiliar.';

type Imported = Pick<Run<'classify'>, 'summary' | 'files'>;

interface Peft {
  readonly files: ModelFiles;
  readonly settings: ReturnType<typeof peftSettings>;
  readonly tensors: StoredTensors;
}

/** @param files Those of the adapter's folder, by name. */
export async function importPeft(
  engine: Engine,
  files: ModelFiles,
  rawOptions: ImportOptions = {},
): Promise<Imported> {
  const given = parseOptions(importOptions, rawOptions);
  const settings = peftSettings(files);
  if (settings.task_type !== SEQUENCE_TASK) {
    throw new UserError(
      `The adapter was not trained as ${SEQUENCE_TASK}, so it has no head that labels notes; train from it with "bedside train --adapter".`,
    );
  }
  const tensors = await peftTensors(files);
  return engine.withBase(baseOf(settings, given.model), (checkpoint) =>
    convert(checkpoint, { files, settings, tensors }, given, engine.device),
  );
}

async function convert(
  checkpoint: Checkpoint,
  { files, settings, tensors }: Peft,
  given: z.output<typeof importOptions>,
  device: DeviceInfo,
): Promise<Imported> {
  let adapter: Adapter | undefined;
  let reader: Reader | undefined;
  try {
    const matched = matchPeft(checkpoint.config, settings, tensors);
    const head = lastLayer(checkpoint, matched.head);
    const labels = labelsFor(head.bias.length, given.labels);
    adapter = await attachPeft(checkpoint, matched);
    const encoder = { checkpoint, adapter };
    const options = parseOptions(classifyOptions, {
      ...optionsOf(matched.blueprint, checkpoint.config),
      model: checkpoint.source.name,
      window: given.window ?? Math.min(longestWindow(encoder), 8192),
      blend: 'never',
    });
    const kept = {
      [ADAPTER_CONFIG_FILE]: files[ADAPTER_CONFIG_FILE],
      [ADAPTER_FILE]: writeSafetensors(tensors),
    };
    reader = await sequenceReader(encoder, options.window, kept, labels);
    const { multiLabel = false } = given;
    const classifier = new Classifier({
      labels,
      multiLabel,
      transformer: { reader, head },
      baseline: noBaseline(labels.length),
      blend: { transformer: 1, baseline: 0 },
      familiarity: { centres: [], floors: { words: 0, known: 0, closeness: -1 } },
    });
    const summary: Manifest<'classify'> = {
      formatVersion: FORMAT_VERSION,
      task: 'classify',
      labels,
      multiLabel,
      options,
      seed: options.seed,
      bases: [await describeBase(checkpoint)],
      columns: {},
      report: {
        counts: { train: 0, validation: 0, test: 0 },
        losses: [],
        ending: 'finished',
        seconds: 0,
        device,
        warnings: [IMPORTED],
      },
      check: await recordAnswer(classifier),
    };
    return {
      summary,
      files: { ...kept, ...(await classifier.save()), ...describingFiles(summary) },
    };
  } finally {
    reader?.dispose?.();
    disposeAdapter(adapter);
  }
}

/** Checks the whole head, and gives the layer that makes the logits. */
function lastLayer(checkpoint: Checkpoint, saved: StoredTensors): LinearHead {
  const { config, originals, source } = checkpoint;
  const { output, transform, unbiased } = headsOf(checkpoint).sequence;
  const [weightKey, biasKey] = [`${output}.weight`, `${output}.bias`];
  const rows = saved[weightKey]?.shape[0];
  const shapes = { [weightKey]: [rows, config.width], ...(!unbiased && { [biasKey]: [rows] }) };
  const amiss = Object.keys(shapes).find((key) => saved[key]?.shape.join() !== shapes[key].join());
  const inner = transform?.parts.dense.modules[0].name;
  const modules = [output, inner, transform?.parts.norm?.name];
  const stray = Object.keys(saved).find(
    (key) => !modules.includes(key.replace(/\.\w+$/, '')) || (unbiased && key === biasKey),
  );
  if (amiss || stray) {
    throw new UserError(
      `The adapter's head is not that of a ${config.architecture.title} classifier of this size (see "${amiss ?? stray}"); check the base model.`,
    );
  }
  if (!(`${inner}.weight` in saved) && !hasTransform(originals, transform)) {
    throw new UserError(
      `Neither the adapter nor ${source.name} holds the "${inner}" that the head reads; train again in PEFT with it among modules_to_save.`,
    );
  }
  return {
    weight: saved[weightKey].values,
    bias: unbiased ? new Float32Array(rows) : saved[biasKey].values,
  };
}

function labelsFor(rows: number, given: string[] | undefined): string[] {
  if (rows < 2) {
    throw new UserError(
      "The adapter's head has one output, and a classifier needs one for each label.",
    );
  }
  if (!given) return Array.from({ length: rows }, (_, i) => `LABEL_${i}`);
  if (given.length === rows && new Set(given).size === rows) return given;
  throw new UserError(`The adapter's head has ${rows} labels; give that many different names.`);
}

function noBaseline(classes: number): Baseline {
  const zeros = (size: number): StoredTensors[string] => ({
    shape: [size],
    values: new Float32Array(size),
  });
  return Baseline.restore({
    terms: [],
    tensors: { scale: zeros(0), weight: zeros(0), bias: zeros(classes) },
  });
}
