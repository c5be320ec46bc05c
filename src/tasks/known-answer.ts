/** A saved model stores its output for a fictional note, and must give it again when loaded. */
import { DeviceFault, finite } from '../tensor/faults.ts';
import type { Manifest } from './manifest.ts';
import type { Predictor } from './task.ts';

const TEXT =
  'Fictional note. Seen today with two weeks of cough, chest pain and a swollen left knee. No fever. Plan: blood tests, an X-ray and review in clinic.';

/** The greatest distance between two signatures of one model. */
const TOLERANCE = { exact: 0.005, quantised: 0.25 };

export async function recordAnswer(predictor: Predictor): Promise<Manifest['check']> {
  const answer = finite(await predictor.signature(TEXT));
  return { text: TEXT, answer: answer.map((value) => Number(value.toFixed(6))) };
}

export async function checkAnswer(
  predictor: Predictor,
  { text, answer }: Manifest['check'],
  quantised: boolean,
): Promise<void> {
  const found = await predictor.signature(text);
  const distance = Math.hypot(...found.map((value, i) => value - answer[i]));
  // Written so that NaN fails too.
  if (distance <= TOLERANCE[quantised ? 'quantised' : 'exact']) return;
  throw new DeviceFault(
    'doubtful',
    'The model does not give the answer that it gave when saved; copy it and its base model again.',
  );
}
