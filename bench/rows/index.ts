/** Every row. A name with a colon is an extra: a variant that runs only when asked for. */
import { GPU_INFERENCE, GPU_TRAINING } from '../gpu/rows.ts';
import { BERT_BASE, DISTILBERT, EIGHT_BIT, MINILM, ROBERTA } from '../harness/models.ts';
import type { Context, Row } from '../harness/row.ts';
import { LEXICON_ROWS } from '../lexicon/rows.ts';
import { inference, type Inference } from './inference.ts';
import { nodeInference } from './node-inference.ts';
import { labelAgreement, trainingAgreement } from './precision.ts';
import { coldStart, latency } from './short-note.ts';
import { timeToAccuracy } from './time-to-accuracy.ts';
import { tokenize } from './tokenize.ts';
import { trainingMemory } from './training-memory.ts';
import { training } from './training.ts';
import { webgpuInference, webgpuTraining } from './webgpu.ts';

type Measure = (context: Context, model: string) => ReturnType<Row['measure']>;
type Variant = Partial<Pick<Row, 'model' | 'peerName' | 'target'>> & { measure?: Measure };

/** A row on MiniLM, and its extras. */
function rows(
  row: Omit<Row, 'model' | 'measure'> & { measure: Measure; model?: string },
  extras: Record<string, Variant> = {},
): Row[] {
  const named = Object.entries(extras).map(([key, extra]) => ({
    ...extra,
    name: `${row.name}:${key}`,
  }));
  return [{}, ...named].map((variant) => {
    const { measure, ...rest } = { model: MINILM, ...row, ...variant };
    return { ...rest, measure: (context) => measure(context, rest.model) };
  });
}

const INT8 = { precision: 'int8', dtypes: EIGHT_BIT } as const;
const F32 = { precision: 'f32', dtypes: ['fp32'] } as const;

function embedding(work: Omit<Inference, 'model'>): Measure {
  return (context, model) => inference(context, { model, ...work });
}

const TRANSFORMERS = 'Transformers.js';
const PEFT = 'PyTorch + PEFT';

export const ROWS: readonly Row[] = [
  rows(
    {
      name: 'inference',
      unit: 'tokens/s',
      peerName: `${TRANSFORMERS}, int8`,
      target: 3,
      measure: embedding({ ...INT8, tokens: 8000 }),
    },
    {
      '256-tokens': { measure: embedding({ ...INT8, tokens: 8000, longest: 256 }) },
      'bert-base': { model: BERT_BASE, measure: embedding({ ...INT8, tokens: 3000 }) },
    },
  ),
  rows(
    {
      name: 'inference-f32',
      unit: 'tokens/s',
      peerName: `${TRANSFORMERS}, f32`,
      target: 1.8,
      measure: embedding({ ...F32, tokens: 5000 }),
    },
    { 'bert-base': { model: BERT_BASE, measure: embedding({ ...F32, tokens: 2000 }) } },
  ),
  rows(
    { name: 'latency', unit: 'ms', peerName: TRANSFORMERS, target: 2, measure: latency },
    { 'bert-base': { model: BERT_BASE } },
  ),
  rows(
    { name: 'cold-start', unit: 'ms', peerName: TRANSFORMERS, target: 2, measure: coldStart },
    { 'bert-base': { model: BERT_BASE } },
  ),
  rows(
    { name: 'training', unit: 'tokens/s', peerName: PEFT, target: 2, measure: training },
    {
      'no-dropout': {
        target: undefined,
        measure: (context, model) => training(context, model, { dropout: 0 }),
      },
      bf16: {
        peerName: `${PEFT}, bf16`,
        target: undefined,
        measure: (context, model) => training(context, model, { bf16: true }),
      },
      'bert-base': {
        model: BERT_BASE,
        measure: (context, model) => training(context, model, { steps: 1 }),
      },
    },
  ),
  rows(
    { name: 'training-memory', unit: 'MB', peerName: PEFT, target: 2, measure: trainingMemory },
    {
      accumulated: {
        peerName: `${PEFT}, in 4 parts`,
        target: undefined,
        measure: (context, model) => trainingMemory(context, model, 4),
      },
      'bert-base': { model: BERT_BASE },
    },
  ),
  rows({
    name: 'time-to-accuracy',
    unit: 's',
    peerName: 'PEFT LoRA or SetFit',
    target: 4,
    measure: timeToAccuracy,
  }),
  rows(
    {
      name: 'node-inference',
      unit: 'tokens/s',
      peerName: 'PyTorch',
      target: 1.5,
      measure: nodeInference,
    },
    {
      node20: {
        target: undefined,
        measure: (context, model) => nodeInference(context, model, { node: 'node20' }),
      },
      bf16: {
        peerName: 'PyTorch, bf16',
        target: undefined,
        measure: (context, model) => nodeInference(context, model, { dtype: 'bfloat16' }),
      },
      'bert-base': {
        model: BERT_BASE,
        measure: (context, model) => nodeInference(context, model, { tokens: 15_000 }),
      },
    },
  ),
  rows({
    name: 'tokenize',
    unit: 'tokens/s',
    peerName: '@huggingface/tokenizers',
    target: 3,
    measure: tokenize,
  }),
  rows(
    {
      name: 'precision',
      unit: '%',
      peerName: 'Bedside, f32',
      target: 0.99,
      measure: labelAgreement,
    },
    {
      distilbert: { model: DISTILBERT },
      'bert-base': { model: BERT_BASE },
      roberta: { model: ROBERTA },
      'bert-base-whole': {
        model: BERT_BASE,
        measure: (context, model) => labelAgreement(context, model, Infinity),
      },
      training: { target: undefined, measure: trainingAgreement },
    },
  ),
  rows(
    { ...GPU_TRAINING, model: 'random-minilm', measure: webgpuTraining },
    { 'bert-base': { model: 'random-bert-base' } },
  ),
  rows({ ...GPU_INFERENCE, measure: webgpuInference }, { 'bert-base': { model: BERT_BASE } }),
  LEXICON_ROWS,
].flat();
