import { expect, test } from 'vitest';
import { notesFolder } from '../testing/notes.ts';
import { bedside, expectRefusal } from '../testing/run.ts';

const train = (line: string) =>
  bedside(notesFolder(), ...`train ${line} notes.csv --out model`.split(' '));

test('flags that the method does not read are named, and the run goes on', async () => {
  const { code, stderr } = await train('classify --method baseline --epochs 2 --rank 4 --seed 1');
  expect(stderr).toContain('The baseline method does not use --epochs or --rank, and');
  expect(code).toBe(0);
});

test.each([
  ['classify --verbalizer manual', /lora method does not use --verbalizer.*--method template/],
  ['triage --method setfit', /"method" is not valid/],
])('refuses "train %s"', async (line, message) => {
  expectRefusal(await train(line), message);
});
