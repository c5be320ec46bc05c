/** Rebuilds the demo's model, and what its run found, from the demo's notes. */
import { writeFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';

const { openDataFile, openEngine, saveModel } = await import(
  new URL('../dist/node/index.js', import.meta.url).href
);
/** @param {string} name */
const inDemo = (name) => fileURLToPath(new URL(`../public/demo/${name}`, import.meta.url));

const data = await openDataFile(inDemo('referrals.csv'));
const documents = [];
// The app knows a note by its position.
for await (const document of data.documents()) {
  documents.push({ ...document, id: String(documents.length) });
}

const engine = await openEngine({ device: 'cpu' });
const options = { splitColumn: 'bedside_split' };
const { files, findings } = await engine.train('classify', documents, options, {}, data.columns);
engine.close();

await saveModel(files, inDemo('model.zip'), { overwrite: true });
const rounded = JSON.stringify(findings, (_, value) =>
  typeof value === 'number' ? Number(value.toPrecision(4)) : value,
);
await writeFile(inDemo('findings.json'), `${rounded}\n`);
