/** The builds hold TensorFlow.js, so an install has only its core, for the declarations' types. */
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';

const FOLDER = new URL('../dist/types/', import.meta.url);

for (const name of readdirSync(FOLDER, { recursive: true, encoding: 'utf8' })) {
  if (!name.endsWith('.d.ts')) continue;
  const file = new URL(name, FOLDER);
  const text = readFileSync(file, 'utf8');
  writeFileSync(file, text.replaceAll("'@tensorflow/tfjs'", "'@tensorflow/tfjs-core'"));
}
