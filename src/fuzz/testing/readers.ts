/** Each reads files as the product does, and asserts what the rest of the product takes for granted. */
import assert from 'node:assert';
import { readProject } from '../../app/project/file/project-file.ts';
import { typedPair } from '../../app/relations/use/typed-pair.ts';
import { parseCues } from '../../context/cues.ts';
import { areSound } from '../../data/annotations/sound.ts';
import type { Annotations } from '../../data/annotations/types.ts';
import { openData } from '../../data/read.ts';
import { UserError } from '../../errors.ts';
import { readKitManifest } from '../../kit/manifest.ts';
import { loadLexicon, readLexicons } from '../../lexicon/read.ts';
import { parseSemanticTypes } from '../../lexicon/semantic-types.ts';
import { SafetensorsFile } from '../../model/safetensors.ts';
import type { StoredTensor } from '../../model/tensor-file.ts';
import { openTorchFile } from '../../model/torch/torch-file.ts';
import { openReferrals } from '../../referrals/read.ts';
import { unzipModel } from '../../tasks/archive.ts';
import { parseLabelWords } from '../../tasks/classify/template/label-words.ts';
import { parseTemplate } from '../../tasks/classify/template/syntax.ts';
import { openPack } from '../../tasks/features/packs.ts';
import { readManifest } from '../../tasks/manifest.ts';
import { createTokenizer } from '../../text/load.ts';
import type { Files } from './cage.ts';
import { PASSPHRASE, SECRET } from './secret.ts';

type Reader = (files: Files, say: (message: string) => void) => unknown;

const bytesIn = (files: Files) => Buffer.from(Object.values(files)[0], 'latin1');
const textIn = (files: Files) => bytesIn(files).toString();
const filesIn = (files: Files) =>
  Object.entries(files).map(([name, bytes]) => ({
    name,
    blob: new Blob([Buffer.from(bytes, 'latin1')]),
  }));

function checkTensor({ shape, values }: StoredTensor) {
  assert.equal(
    values.length,
    shape.reduce((a, b) => a * b, 1),
  );
}

function checkAnnotations(text: string, marks: Annotations) {
  assert(areSound(marks, text), 'A span is outside its text, or a link leads nowhere.');
}

export const READERS = {
  async safetensors(files) {
    const [{ name, blob }] = filesIn(files);
    const file = await SafetensorsFile.open(blob, name);
    Object.values(await file.readAll()).forEach(checkTensor);
  },

  async torch(files) {
    const [{ name, blob }] = filesIn(files);
    const file = await openTorchFile(blob, name);
    for (const key of file.keys()) checkTensor(await file.read(key));
  },

  tokenizer(files) {
    const [tokenizer, vocabulary, config] = ['tokenizer.json', 'vocab.txt', 'config'].map((name) =>
      name in files ? textIn({ name: files[name] }) : undefined,
    );
    const loaded = createTokenizer({ tokenizer, vocabulary, config }, 'model');
    const text = `Bitten ${SECRET}:  37.5°C, e\u0301 😀 [MASK] <s>\n痛`;
    const { ids, offsets } = loaded.encode(text);
    const known = (id: number) => id >= 0 && id < loaded.size;
    assert([...loaded.opening, ...ids, ...loaded.closing].every(known), 'An id is of no token.');
    assert(
      offsets.every((at) => at >= 0 && at <= [...text].length),
      'A token is outside its text.',
    );
    loaded.decode(ids);
  },

  async notes(files, say) {
    const all = filesIn(files);
    const data = await openData(all.length > 1 ? { name: 'notes', files: all } : all[0]);
    for await (const note of data.documents()) {
      assert(typeof note.id === 'string' && note.text.trim() !== '', 'A note has no id or text.');
      checkAnnotations(note.text, note);
    }
    for (const { place, reason } of data.skipped) say(`${place}: ${reason}`);
  },

  async referrals(files) {
    const { referrals } = await (await openReferrals(filesIn(files)[0])).read();
    for (const { patient, referred } of referrals) assert(patient && Date.parse(referred));
  },

  async lexicon(files) {
    for await (const { code, label, terms } of readLexicons(filesIn(files))) {
      assert(code && label && terms.length > 0 && !terms.includes(''), 'A concept is not whole.');
    }
    await loadLexicon(filesIn(files));
  },

  async project(files) {
    const monitor = { onProgress() {}, signal: new AbortController().signal };
    const file = new File([bytesIn(files)], 'a.bedside');
    const { records } = await readProject(file, PASSPHRASE, monitor);
    const notes = records.flatMap((record) => (record.kind === 'documents' ? record.value : []));
    for (const note of notes) checkAnnotations(note.text, note);
    for (const { kind, key, value } of records) {
      if (kind === 'markings') checkAnnotations(notes[key].text, value);
    }
  },

  template(files) {
    const kinds = parseTemplate(textIn(files)).map(({ kind }) => kind);
    assert.deepEqual(kinds.filter((kind) => /note|mask/.test(kind)).sort(), ['mask', 'note']);
  },

  labelWords(files) {
    for (const { label, words } of parseLabelWords(textIn(files))) assert(label && words[0]);
  },

  typedPair(files) {
    const { text, spans } = typedPair(textIn(files));
    assert.equal(spans?.length, 2);
    checkAnnotations(text, { spans });
  },

  async pack(files) {
    const { features } = await openPack(filesIn(files)[0]);
    for (const { classes, number } of features) assert(classes.length > 0 || number);
  },

  cues: (files) => parseCues(textIn(files), 'cues.txt'),
  semanticTypes: (files) => parseSemanticTypes(textIn(files), 'types.txt'),
  model: (files) => readManifest(unzipModel(bytesIn(files), 'model.zip')),
  kit: (files) => readKitManifest(textIn(files)),

  /** Misbehaves as it is told, to show that the cage notices. */
  rogue(files) {
    const fault = textIn(files);
    if (fault === 'hang') /^(a+)+$/.test(`${'a'.repeat(60)}b`);
    if (fault === 'fill') for (const held = []; ;) held.push(new Uint8Array(2 ** 24).fill(1));
    if (fault === 'reserve') return new ArrayBuffer(2 ** 29);
    throw fault === 'quote' ? new UserError(`Bitten ${SECRET}`) : new TypeError('Not for users.');
  },
} satisfies Record<string, Reader>;

export type ReaderName = keyof typeof READERS;
