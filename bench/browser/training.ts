/** Bedside's training loop on the CPU, on the app's own host and storage. */
import '../../src/app/jitless.ts';
import { expose } from 'comlink';
import { openDevice } from '../../src/tensor/device.ts';
import type { DeviceInfo } from '../../src/tensor/options.ts';
import { browserDeviceHost } from '../../workers/host.ts';
import type { LoraJob } from '../shared/lora-job.ts';
import { checkThreads } from '../shared/threads.ts';
import { createTrainer, type Trainer } from '../shared/trainer.ts';
import { storedCheckpoint } from './stored.ts';

let trainer: Trainer;

const worker = {
  async open(model: string, job: LoraJob, threads: number): Promise<DeviceInfo> {
    const { info } = await openDevice(browserDeviceHost, { device: 'cpu', threads });
    trainer = await createTrainer(await storedCheckpoint(model), 'int8', job);
    return checkThreads(info, { threads });
  },
  train: (steps: number, batch: number) => trainer.train(steps, batch),
  gradient: () => trainer.gradient(),
};

export type TrainingWorker = typeof worker;
expose(worker);
