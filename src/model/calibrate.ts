import * as tf from '@tensorflow/tfjs';
import type { Checkpoint } from './checkpoint.ts';
import { encode, longestWindow } from './encoder.ts';

/** Fictional, and fixed: no user's note shapes the weights, so answers never depend on order. */
const TEXT = [
  'The patient is a 58 year old who was seen in clinic today with pain in the left side.',
  'Examination was normal, so we will arrange blood tests and a scan before surgery.',
  'History: type 2 diabetes, asthma and a fractured hip (1998).',
  'She takes metformin 500 mg twice daily; no allergies.',
  'CT of the chest shows a 1.5 cm nodule, without effusion.',
  'Under general anesthesia, an incision was made and the wound closed with sutures.',
  'He denies fever, nausea or headache, and lives at home with his wife.',
].join(' ');

/** Passes one short text through the encoder, so that each int8 weight is packed to suit its inputs. */
export function calibrate(checkpoint: Checkpoint): void {
  const window = checkpoint.tokenizer.encode(TEXT).ids.subarray(0, longestWindow({ checkpoint }));
  tf.tidy(() => void encode({ checkpoint }, [window]));
}
