import type { Reading, Row, Settings } from '../harness/row.ts';
import type { Adapter } from './training-sides.ts';

/** Measures on hardware. A software adapter serves only for a row asked for by name, at a small size. */
export async function onAdapter(
  { named, quick }: Settings,
  adapter: Adapter | null,
  measure: (small: boolean) => Promise<Reading>,
): ReturnType<Row['measure']> {
  if (!adapter) return { notRun: 'There is no WebGPU adapter.' };
  const { software, description } = adapter;
  if (software && !named) {
    return {
      notRun: 'There is only a software adapter; name the row in --only to run it on that.',
    };
  }
  return { ...(await measure(software || quick)), device: description, software };
}
