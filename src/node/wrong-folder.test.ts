import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openCheckpoint } from './checkpoint.ts';
import { readModel } from './saved-model.ts';
import { scratch } from './testing/scratch.ts';

test.each([
  [['bedside.json', 'adapter_config.json'], openCheckpoint, 'a trained model, not a base model'],
  [['adapter_config.json'], openCheckpoint, 'a PEFT adapter'],
  [['adapter_config.json'], readModel, 'a PEFT adapter'],
  [['sweep.json'], readModel, 'its winning model is'],
])('a folder with %s, given in place of another kind, is named', async (files, open, message) => {
  const folder = scratch();
  for (const file of files) writeFileSync(join(folder, file), '{}');
  await expect(open(folder)).rejects.toThrow(message);
});
