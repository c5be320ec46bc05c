/** Both sides of `webgpu-training`. TensorFlow.js has one back end, so each runs in a realm of its own. */
import * as tf from '@tensorflow/tfjs';
import { openDevice } from '../../src/tensor/device.ts';
import type { DeviceHost } from '../../src/tensor/host.ts';
import type { GpuBackend } from '../../src/tensor/webgpu/backend.ts';
import { describeAdapter } from '../../src/tensor/webgpu/open.ts';
import type { LoraJob, State } from '../shared/lora-job.ts';
import { createTrainer, type Trainer } from '../shared/trainer.ts';
import { randomCheckpoint, type RandomModel } from './random-model.ts';
import { StockTrainer } from './stock-trainer.ts';

export type Adapter = ReturnType<typeof describeAdapter> & { readonly f16: boolean };

export interface TrainingSides {
  adapter(): Promise<Adapter | null>;
  openOurs(model: RandomModel, job: LoraJob): Promise<void>;
  trainOurs(steps: number, batch: number): Promise<{ seconds: number; dispatches: number }>;
  ourGradient: Trainer['gradient'];
  openStock(model: RandomModel, job: LoraJob): Promise<void>;
  trainStock(steps: number): Promise<number>;
  stockGradient(state: State): Promise<number[]>;
}

export function trainingSides(host: DeviceHost): TrainingSides {
  let ours: Trainer;
  let stock: StockTrainer;
  const adapter = async (): Promise<GPUAdapter | null | undefined> =>
    (await host.gpu())?.gpu.requestAdapter({ powerPreference: 'high-performance' });

  return {
    async adapter() {
      const found = await adapter();
      return found
        ? { ...describeAdapter(found.info), f16: found.features.has('shader-f16') }
        : null;
    },

    async openOurs(model, job) {
      await openDevice(host, { device: 'webgpu' });
      ours = await createTrainer(randomCheckpoint(model), 'f32', job);
    },
    async trainOurs(steps, batch) {
      const backend = tf.backend() as GpuBackend;
      const before = backend.dispatches;
      const seconds = await ours.train(steps, batch);
      return { seconds, dispatches: (backend.dispatches - before) / steps };
    },
    ourGradient: () => ours.gradient(),

    async openStock(model, job) {
      const found = await adapter();
      if (!found) throw new Error('There is no WebGPU adapter.');
      const { maxBufferSize, maxStorageBufferBindingSize } = found.limits;
      const device = await found.requestDevice({
        requiredLimits: { maxBufferSize, maxStorageBufferBindingSize },
      });
      // The package reads WebGPU's globals as it loads.
      const { WebGPUBackend } = await import('@tensorflow/tfjs-backend-webgpu');
      if ('webgpu' in tf.engine().registryFactory) tf.removeBackend('webgpu');
      tf.registerBackend('webgpu', () => new WebGPUBackend(device, found.info));
      await tf.setBackend('webgpu');
      stock = new StockTrainer(model, job);
    },
    trainStock: (steps) => stock.train(steps),
    stockGradient: (state) => stock.gradient(state),
  };
}
