import * as tf from '@tensorflow/tfjs';
import { beforeEach, describe, expect, test, vi } from 'vitest';
import { Random } from '../../random.ts';
import { addNorm } from '../ops/add-norm.ts';
import { emptyMatrix, emptyVector } from '../ops/allocate.ts';
import { dropout } from '../ops/dropout.ts';
import { matmul } from '../ops/matmul.ts';
import { differentiate } from '../tape.ts';
import { evaluate, random, toTensor } from '../testing/compare.ts';
import { openTestGpu } from '../testing/devices.ts';
import type { GpuBackend } from './backend.ts';
import { computePass, copyEncoder, hasCommands } from './internals.ts';
import { keepPace } from './pace.ts';
import { Shader } from './shader.ts';

let gpu: GpuBackend;
beforeEach(async () => {
  const device = await openTestGpu();
  gpu = tf.backend() as GpuBackend;
  return () => device.close();
});

const copyOf = (x: tf.Tensor2D) => dropout(x, { rate: 0, seed: 0 });
const someWork = () => evaluate(() => copyOf(tf.tensor2d([[1, 2]])));

describe("TensorFlow.js's private fields", () => {
  test('hold the encoder and the pass that stock kernels use', () => {
    expect(hasCommands(gpu)).toBe(false);
    const pass = vi.spyOn(computePass(gpu), 'dispatchWorkgroups');
    const encoder = vi.spyOn(gpu, 'endComputePassEncoder');
    tf.fill([4], 1).dispose();
    expect(pass).toHaveBeenCalledOnce();
    const finish = vi.spyOn(copyEncoder(gpu), 'finish');
    expect(encoder).toHaveBeenCalled();
    gpu.submitQueue();
    expect(finish).toHaveBeenCalledOnce();
    expect(hasCommands(gpu)).toBe(false);
  });

  test('hold the pool that stock kernels draw on', () => {
    tf.fill([1000], 1);
    expect(gpu.memory().numBytesInGPU).toBeGreaterThanOrEqual(4096);
  });
});

describe('recording', () => {
  test('keeps stock kernels, fused ones and uploads in order while buffers are reused', async () => {
    const { values } = await evaluate(() => {
      let sum = tf.zeros<tf.Rank.R2>([1, 1]);
      for (let i = 1; i <= 100; i++) {
        const old = sum;
        sum = tf.tidy(() => copyOf(copyOf(tf.tensor2d([[i]]))).add(copyOf(old)));
        old.dispose();
      }
      return sum;
    });
    expect(values[0]).toBe(5050);
  });

  test('splits a long run of passes into submissions, and counts stock ones too', async () => {
    const submit = vi.spyOn(gpu.queue, 'submit');
    const { values } = await evaluate(() => {
      let x = tf.tensor2d([[3]]);
      for (let i = 0; i < 100; i++) x = copyOf(x);
      return x.neg();
    });
    expect(values[0]).toBe(-3);
    expect(gpu.dispatches).toBe(101);
    expect(submit).toHaveBeenCalledTimes(4);
  });

  test('runs more workgroups than one axis allows', async () => {
    const groups = 65_537;
    const numbering = new Shader(
      'numbering',
      'const THREADS = 1u;',
      'struct Params {}',
      'var<storage, read_write> out: array<f32>;',
      'fn run(group: u32, thread: u32) { out[group] = f32(group); }',
    );
    const { values } = await evaluate(() => {
      const out = tf.tensor1d(new Float32Array(groups + 1).fill(-1));
      gpu.dispatch(numbering, { out }, { groups, params: {} });
      return out;
    });
    // The folded grid has one workgroup too many, which must write nothing.
    expect(values.findIndex((value, i) => value !== i)).toBe(groups);
    expect(values[groups]).toBe(-1);
  });

  test('reads integers, booleans and empty tensors', async () => {
    const flags = tf.tensor1d([true, false], 'bool').logicalNot();
    expect([...(await flags.data())]).toEqual([0, 1]);
    expect([...(await tf.tensor1d([7], 'int32').neg().data())]).toEqual([-7]);
    expect((await evaluate(() => copyOf(tf.zeros([0, 4])))).values).toHaveLength(0);
  });
});

describe('over many steps', () => {
  function step(tokens: number) {
    tf.tidy(() => {
      const [x, up, down] = [emptyMatrix(tokens, 16), emptyMatrix(16, 64), emptyMatrix(64, 16)];
      const norm = {
        gain: emptyVector(16),
        bias: emptyVector(16),
        epsilon: 1,
      };
      const layer = (input) => addNorm(matmul(matmul(input, up), down), input, norm);
      differentiate(() => layer(layer(x)).sum(), [up, down]);
    });
    gpu.submitQueue();
    return gpu.memory().numBytesAllocatedInGPU;
  }

  test('memory is flat while lengths vary', async () => {
    // Only the bookkeeping matters here, and a software adapter would take minutes over the sums.
    vi.spyOn(gpu.queue, 'submit').mockImplementation(() => undefined);
    const lengths = new Random(1);
    const longest = step(2048);
    const sizes = Array.from({ length: 1000 }, () => step(256 + lengths.below(1792)));
    expect(sizes[999]).toBeLessThanOrEqual(1.05 * sizes[199]);
    expect(Math.max(...sizes)).toBeLessThan(2.5 * longest);
  });

  test('a loop that keeps pace is at most one step ahead of the GPU', async () => {
    let finishFirst;
    vi.spyOn(gpu.queue, 'onSubmittedWorkDone').mockImplementationOnce(
      () => new Promise((resolve) => (finishFirst = resolve)),
    );
    await keepPace();
    const second = keepPace().then(() => 'ran ahead');
    expect(await Promise.race([second, someWork().then(() => 'waited')])).toBe('waited');
    finishFirst();
    await second;
  });

  test('a step like the last makes no buffer, pipeline or bind group for its fused passes', () => {
    const fusedStep = () =>
      tf.tidy(() => void copyOf(matmul(toTensor(random([9, 8], 1)), toTensor(random([8, 40], 2)))));
    fusedStep();
    const makers = (['createBuffer', 'createComputePipeline', 'createBindGroup'] as const).map(
      (name) => vi.spyOn(gpu.device, name),
    );
    fusedStep();
    for (const maker of makers) expect(maker).not.toHaveBeenCalled();
  });
});

describe('faults', () => {
  test('invalid work fails the next read, and every later one', async () => {
    await someWork();
    tf.tidy(() => gpu.copy(tf.zeros([1]), 0, tf.zeros([1]), 0, 1e6));
    await expect(someWork()).rejects.toThrow('WebGPU validation error');
    await expect(someWork()).rejects.toThrow('WebGPU validation error');
  });

  test('reads that overlap all fail', async () => {
    gpu.device.createShaderModule({ code: 'not WGSL' });
    const results = await Promise.allSettled([someWork(), someWork()]);
    expect(results.map(({ status }) => status)).toEqual(['rejected', 'rejected']);
  });

  test('running out of memory is named, not the errors that follow from it', async () => {
    // Really exhausting memory would harm the machine. The innermost scope is the one for memory.
    const pop = gpu.device.popErrorScope.bind(gpu.device);
    vi.spyOn(gpu.device, 'popErrorScope').mockImplementationOnce(() =>
      pop().then(() => ({ message: 'no room' }) as GPUError),
    );
    gpu.device.createShaderModule({ code: 'not WGSL' });
    await expect(someWork()).rejects.toThrow('ran out of memory');
  });

  test('a lost device fails the read', async () => {
    const result = copyOf(tf.tensor2d([[1]]));
    gpu.device.destroy();
    await expect(result.data()).rejects.toThrow('stopped responding');
  });

  test('a tensor past the limit is refused, and the device goes on working', async () => {
    const rows = Math.ceil(gpu.device.limits.maxStorageBufferBindingSize / 4096) + 1;
    expect(() => tf.tidy(() => copyOf(emptyMatrix(rows, 1024)))).toThrow("card's limit");
    expect([...(await someWork()).values]).toEqual([1, 2]);
  });

  test('a synchronous read is refused', () => {
    expect(() => gpu.readSync(copyOf(tf.tensor2d([[1]])).dataId)).toThrow('await data()');
  });
});
