import { EIGHT_BIT, MINILM } from '../harness/models.ts';
import type { Row } from '../harness/row.ts';
import { inference } from './inference.ts';

export const ROWS: readonly Row[] = [
  {
    name: 'inference',
    unit: 'tokens/s',
    peerName: 'Transformers.js, int8',
    model: MINILM,
    target: 3,
    measure: (context) =>
      inference(context, { model: MINILM, precision: 'int8', dtypes: EIGHT_BIT, tokens: 8000 }),
  },
];
