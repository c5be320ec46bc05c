import chardet from 'chardet';
import { expect, onTestFinished, test, vi } from 'vitest';
import { wholeText } from './decode.ts';

const read = (bytes: Buffer): Promise<string> =>
  wholeText({ name: 'a.txt', blob: new Blob([bytes]) });

test('only a file that is not UTF-8 pays for detection', async () => {
  const detect = vi.spyOn(chardet, 'detect');
  onTestFinished(() => detect.mockRestore());
  const note = 'The patient was seen in the clinic, and then went to the café';
  // In the second, the sample ends inside a character.
  for (const text of [note, '痛'.repeat(9000)]) expect(await read(Buffer.from(text))).toBe(text);
  expect(detect).not.toHaveBeenCalled();

  for (const text of [note, `${note} for tea.`]) {
    expect(await read(Buffer.from(text, 'latin1'))).toBe(text);
  }
  expect(await read(Buffer.from(`\uFEFF${note}`, 'utf16le'))).toBe(note);
});
