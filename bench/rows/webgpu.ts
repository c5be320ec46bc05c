/** The GPU rows, in Chromium. */
import { onAdapter } from '../gpu/on-adapter.ts';
import type { RandomModel } from '../gpu/random-model.ts';
import { gpuTraining } from '../gpu/training.ts';
import { Browser } from '../harness/browser.ts';
import type { Context, Row } from '../harness/row.ts';
import { inference, type Inference } from './inference.ts';

export async function webgpuTraining(context: Context, model: string): ReturnType<Row['measure']> {
  const browser = await Browser.open(context, ['gpu']);
  return gpuTraining(context, model as RandomModel, async () => (await browser.tab('gpu')).api);
}

export async function webgpuInference(context: Context, model: string): ReturnType<Row['measure']> {
  const { api, close } = await (await Browser.open(context, ['gpu'])).tab('gpu');
  const adapter = await api.adapter().finally(close);
  return onAdapter(context, adapter, (small) => {
    const size: Omit<Inference, 'model'> = small
      ? { tokens: 16, longest: 16, dtypes: ['fp32'] }
      : { tokens: 50_000, dtypes: adapter?.f16 ? ['fp32', 'fp16'] : ['fp32'] };
    return inference({ ...context, quick: small }, { model, device: 'webgpu', ...size });
  });
}
