import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import {
  beforeKernel,
  BERT,
  cpu,
  leaveRoom,
  LOST,
  pretendCard,
  RUNS,
  watchedEngine,
} from '../../tasks/testing/faults.ts';
import { accessFor } from '../server/api/access.ts';
import { serveOptions } from '../server/api/options.ts';
import { serveApi } from '../server/api/server.ts';
import { Service } from '../server/api/service.ts';
import { inProcess } from '../testing/in-process.ts';
import { notesFolder } from '../testing/notes.ts';

test('train and predict say that the card was lost, and finish; divergence replaces no model', async () => {
  const folder = notesFolder();
  const [notes, out] = [join(folder, 'notes.csv'), join(folder, 'model')];
  const train = (...flags: string[]) =>
    inProcess(
      'train',
      'classify',
      notes,
      '--out',
      out,
      '--model',
      BERT,
      '--epochs',
      '1',
      '--threads',
      '1',
      ...flags,
    );
  const card = pretendCard();
  const losing = beforeKernel('adamW', () => (card.fault = LOST));
  const { stdout, stderr } = await train('--device', 'webgpu');
  expect(stderr).toMatch(/restarted the card[^]*went on with the CPU[^]*Saved the model/);
  expect(stdout).toContain('(CPU, 1 thread)');
  losing.mockRestore();

  const predict = () => inProcess('predict', out, notes, '--device', 'webgpu', '--threads', '1');
  const usual = await predict();
  let batches = 0;
  beforeKernel('pool', () => ++batches === 3 && (card.fault = LOST));
  const troubled = await predict();
  expect(troubled.stderr).toContain('stopped responding');
  expect(troubled.stdout).toBe(usual.stdout);

  const saved = () => readFileSync(join(out, 'adapter_model.safetensors'));
  const weights = saved();
  beforeKernel('adamW', (values) => (cpu().floats(values)[0] = NaN));
  await expect(train('--device', 'cpu', '--overwrite')).rejects.toMatchObject({
    name: 'UserError',
    message: expect.stringContaining('choose a lower learning rate'),
  });
  expect([saved().equals(weights), existsSync(`${out}.unfinished`)]).toEqual([true, false]);
});

test('the server goes on through a lost card and a lack of memory', async () => {
  vi.stubEnv('BEDSIDE_TOKEN', undefined);
  const card = pretendCard(1);
  const { engine } = await watchedEngine({ device: 'webgpu' });
  const model = await engine.load((await RUNS.classify(engine)).files);
  const options = serveOptions.parse({ port: 0 });
  const served = [{ name: 'notes', model, fingerprint: '' }];
  const service = new Service(served, () => engine.device.description, options);
  const server = await serveApi(service, options, await accessFor(options), () => {});
  onTestFinished(async () => void (await server.stop()));
  const ask = async (path: string, init?: RequestInit) => {
    const response = await fetch(new URL(path, server.url), init);
    return [response.status, await response.text()];
  };
  const post = () =>
    ask('/v1/models/notes/predict', {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ documents: [{ id: '1', text: 'chest pain' }] }),
    });

  const usual = await post();
  expect(usual[0]).toBe(200);
  card.fault = LOST;
  expect(await post()).toEqual(usual);
  expect(await ask('/v1/models')).toEqual([200, expect.stringContaining('CPU, 1 thread')]);

  const giveBack = leaveRoom(64);
  expect(await post()).toEqual([503, expect.stringContaining('ran out of memory')]);
  expect((await ask('/health'))[0]).toBe(200);
  giveBack();
  expect(await post()).toEqual(usual);
});
