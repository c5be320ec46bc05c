import { z } from 'zod';

export type Precision = 'f32' | 'int8';

export const MOST_THREADS = 64;
/** Beyond this, a laptop's extra cores are mostly slow ones or hyperthreads. */
export const USEFUL_THREADS = 8;

/** Where and how tensors are computed. This file is safe to import without TensorFlow.js. */
export const deviceOptions = z.object({
  device: z.enum(['auto', 'webgpu', 'cpu']).default('auto').meta({
    title: 'Device',
    description: 'Where to compute. auto takes a graphics card if it is correct and faster.',
  }),
  precision: z.enum(['auto', 'f32', 'int8']).default('auto').meta({
    title: 'Precision',
    description: 'How frozen weights are multiplied. int8 is faster, and runs on the CPU only.',
  }),
  threads: z
    .int()
    .min(1)
    .max(MOST_THREADS)
    .optional()
    .meta({
      title: 'Threads',
      description: `CPU threads. The default is one for each core, up to ${USEFUL_THREADS}.`,
    }),
});

export type DeviceOptions = z.input<typeof deviceOptions>;

export interface DeviceInfo {
  readonly kind: 'cpu' | 'webgpu';
  /** For people: "CPU, 4 threads" or the graphics adapter's name. */
  readonly description: string;
}

/** What an engine has done by itself about a fault of its device. */
export interface Recovery {
  /** One sentence, for the user. */
  readonly message: string;
  /** The one in use from now on. */
  readonly device: DeviceInfo;
}
