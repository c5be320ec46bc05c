import type { Tensor1D, Tensor2D } from '@tensorflow/tfjs';
import { kernels } from '../kernels.ts';
import { record } from '../tape.ts';
import { emptyMatrix } from './allocate.ts';

/**
 * Looks up a row of `table` [entries, width] for each of `ids` [tokens], and adds it to `base`
 * [tokens, width]. A negative id adds nothing.
 */
export function embed(table: Tensor2D, ids: Tensor1D, base?: Tensor2D): Tensor2D {
  const [entries, width] = table.shape;
  const out = emptyMatrix(ids.size, width);
  kernels().embed(table, ids, base, out);
  return record(out, { table, base }, { ids }, (dy, saved) => ({
    base: () => dy.clone(),
    table: () => {
      const dTable = emptyMatrix(entries, width);
      kernels().embedGradient(dy, saved.ids, dTable);
      return dTable;
    },
  }));
}
