import { readFileSync } from 'node:fs';
import { unzipSync } from 'fflate';
import { notesCsv } from './testing/notes.ts';
import { expect, test } from './testing/test.ts';

test('a prefix trained in the app downloads as a PEFT adapter', async ({ app }, info) => {
  await app.addNotes(notesCsv(30));
  await app.train({ Method: 'prefix', Epochs: 1 });
  const path = info.outputPath('adapter.zip');
  await app.saved(() => app.button('Export to PEFT').click(), path);
  const files = unzipSync(readFileSync(path));
  const text = (name: string) => new TextDecoder().decode(files[name]);
  expect(JSON.parse(text('adapter_config.json'))).toMatchObject({ peft_type: 'PREFIX_TUNING' });
  expect(text('README.md')).toContain('PeftModel.from_pretrained');
  expect(Object.keys(files)).toContain('classifier.safetensors');
});
