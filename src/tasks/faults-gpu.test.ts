import { describe, expect, test, vi } from 'vitest';
import { testHost } from '#test-host';
import { CpuKernels } from '../tensor/cpu/kernels.ts';
import { batchShare } from '../tensor/device.ts';
import { DeviceFault, NotFiniteError } from '../tensor/faults.ts';
import { GpuCheck } from '../tensor/webgpu/check.ts';
import { Recorder } from '../tensor/webgpu/recorder.ts';
import {
  beforeKernel,
  BERT,
  gpu,
  LOST,
  pretendCard,
  RUNS,
  sweepTwoRanks,
  watchedEngine,
} from './testing/faults.ts';
import { topicNotes } from './testing/notes.ts';
import type { Progress } from './types.ts';

const GPU = { device: 'webgpu' } as const;
const WRONG = new DeviceFault('wrong', 'The graphics card gives wrong answers.');
const NOTES = topicNotes(6);

const toCpu = (cause: string) => expect.stringMatching(`${cause}, so Bedside went on with the CPU`);

test('a real adapter that starts to skip work in silence is found out and left', async () => {
  const { engine, told, remembered } = await watchedEngine(GPU);
  const check = await GpuCheck.prepare(testHost);
  await check.run();
  const { record } = Recorder.prototype;
  const skipping = (names: RegExp) =>
    vi.spyOn(Recorder.prototype, 'record').mockImplementation(function (pass, shader, ...rest) {
      if (!names.test(shader.name)) record.call(this, pass, shader, ...rest);
    });
  // The last answer is still in its buffer.
  skipping(/./);
  gpu().dispatches++;
  await expect(check.run()).rejects.toThrow('gives wrong answers');
  expect([engine.device.kind, told]).toEqual(['webgpu', []]);

  skipping(/^(embed|attention)/);
  const vectors = await engine.embed(['chest pain'], BERT);
  expect([engine.device.kind, told]).toEqual(['cpu', [toCpu('wrong answer to a check')]]);
  expect(vectors).toEqual(await engine.embed(['chest pain'], BERT));
  expect([...remembered.values()]).toEqual(['cpu']);
});

describe('a card that is lost', () => {
  test.each(Object.entries(RUNS))('in %s changes no weight of the result', async (_, run) => {
    const card = pretendCard(1);
    const { engine, told } = await watchedEngine(GPU);
    const unbroken = await run(engine);
    beforeKernel('adamW', (...args) => args[4].step === 2 && (card.fault = LOST));
    const { files, report } = await run(engine);
    expect(told).toEqual([toCpu('stopped responding')]);
    expect([report.device.kind, report.warnings.at(-1)]).toEqual(['cpu', told[0]]);
    const weights = Object.keys(files).filter((name) => name.endsWith('.safetensors'));
    expect(weights).not.toEqual([]);
    for (const name of weights) expect(Buffer.compare(files[name], unbroken.files[name])).toBe(0);
  });

  test('costs only the steps since the last state, and a stop still keeps the model', async () => {
    const card = pretendCard(1);
    const { engine } = await watchedEngine(GPU);
    const updates = vi.spyOn(CpuKernels.prototype, 'adamW');
    const [seen, stop]: [Progress[], AbortController] = [[], new AbortController()];
    const onProgress = (progress: Progress) => {
      seen.push(progress);
      if (updates.mock.calls.length < 2) return;
      card.fault = LOST;
      stop.abort();
    };
    const { report } = await RUNS.classify(engine, { onProgress, signal: stop.signal });
    expect(report.ending).toBe('stopped');
    expect(updates.mock.calls.map((call) => call[4].step)).toEqual([1, 2, 2]);
    const fractions = seen.map(({ fraction }) => fraction);
    expect(fractions).toEqual(fractions.toSorted((a, b) => a - b));
    expect(seen.filter(({ loss }) => loss?.step === 1)).toHaveLength(1);
  });

  test('is restarted once, and models that were loaded go on answering', async () => {
    const card = pretendCard();
    const { engine, told } = await watchedEngine(GPU);
    const { files } = await RUNS.classify(engine);
    const models = [await engine.load(files), await engine.load(files)];
    const ask = () => Promise.all(models.map((model) => model.predict(NOTES)));
    const answers = await ask();
    card.fault = LOST;
    expect([await ask(), engine.device.kind, batchShare()]).toEqual([answers, 'webgpu', 1 / 4]);
    card.fault = LOST;
    expect([await ask(), engine.device.kind, batchShare()]).toEqual([answers, 'cpu', 1]);
    expect(told).toEqual([expect.stringContaining('restarted the card'), toCpu('responding')]);
  });

  test('fails no trial of a sweep', async () => {
    const card = pretendCard(1);
    const { engine } = await watchedEngine(GPU);
    const onProgress = ({ stage }: Progress, trial) => {
      if (stage === 'training' && trial?.setting.rank === 4) card.fault = LOST;
    };
    const { trials } = await sweepTwoRanks(engine, { onProgress });
    const devices = trials
      .filter(({ setting }) => setting.rank)
      .map(({ result }) => result?.device);
    expect(devices).toEqual(['WebGPU, pretend', 'CPU, 1 thread']);
  });
});

describe('a card that is wrong', () => {
  test.each(['webgpu', 'auto'] as const)(
    'from the start is not taken as %s, whatever is remembered',
    async (device) => {
      pretendCard();
      vi.spyOn(GpuCheck, 'prepare').mockResolvedValue({
        run: () => Promise.reject(WRONG),
      } as GpuCheck);
      const memo = { get: async () => 'webgpu', set: vi.fn() };
      const { engine, told } = await watchedEngine({ device }, { memo });
      expect([engine.device.kind, told]).toEqual(['cpu', [toCpu('wrong answer to a check')]]);
      expect(memo.set).toHaveBeenCalledWith(expect.stringContaining('pretend'), 'cpu');
    },
  );

  test('hands out no state', async () => {
    const card = pretendCard();
    let isWrong = false;
    const run = async () => (isWrong && card.isOpen ? Promise.reject(WRONG) : undefined);
    vi.spyOn(GpuCheck, 'prepare').mockResolvedValue({ run } as GpuCheck);
    const { engine } = await watchedEngine(GPU);
    isWrong = true;
    const sources = new Set<string>();
    const onState = async () => void sources.add(engine.device.kind);
    await RUNS.classify(engine, { onState });
    expect([...sources]).toEqual(['cpu']);
  });

  test.each([
    [new NotFiniteError(), 'cpu', toCpu('cannot be right')],
    [new DeviceFault('refused', ''), 'cpu', toCpu('refused its work')],
    [new DeviceFault('memory', ''), 'webgpu', expect.stringContaining('smaller batches')],
  ])('with fault %# has its work done again', async (fault, kind, message) => {
    const card = pretendCard();
    const { engine, told } = await watchedEngine(GPU);
    const vectors = await engine.embed(['chest pain'], BERT);
    card.fault = fault;
    expect(await engine.embed(['chest pain'], BERT)).toEqual(vectors);
    expect([engine.device.kind, told]).toEqual([kind, [message]]);
  });

  test('is not given up for the fault of a model', async () => {
    pretendCard();
    const { engine } = await watchedEngine(GPU);
    await expect(engine.attempt(() => Promise.reject(new NotFiniteError()))).rejects.toThrow(
      'damaged',
    );
    expect(engine.device.kind).toBe('webgpu');
  });
});
