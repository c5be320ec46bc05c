/**
 * Rebuilds each demo's model, and what its run found, from the demo's files.
 * `npm run demo -- triage` does only that one.
 */
import { writeFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';

const { historyOf, isUsable, openDataFile, openEngine, readCaseloadFiles, saveModel } =
  await import(new URL('../dist/node/index.js', import.meta.url).href);
/** @param {string} name */
const inDemo = (name) => fileURLToPath(new URL(`../public/demo/${name}`, import.meta.url));

/** The app knows a note by its position, and a referral by its own, counted from here. */
const FIRST_REFERRAL = 1_000_000;

const DEMOS = {
  async classify() {
    const data = await openDataFile(inDemo('referrals.csv'));
    const documents = [];
    for await (const document of data.documents()) {
      documents.push({ ...document, id: String(documents.length) });
    }
    return { folder: '.', documents, columns: data.columns };
  },
  async triage() {
    const files = ['triage/notes.csv', 'triage/referrals.csv'].map(inDemo);
    const { cases, columns } = await readCaseloadFiles(...files);
    const documents = [];
    for (const [index, each] of cases.entries()) {
      if (isUsable(each)) documents.push({ ...historyOf(each), id: `${FIRST_REFERRAL + index}` });
    }
    return { folder: 'triage', documents, columns };
  },
};

const engine = await openEngine({ device: 'cpu' });
for (const [task, read] of Object.entries(DEMOS)) {
  if (process.argv[2] && process.argv[2] !== task) continue;
  const { folder, documents, columns } = await read();
  const options = { splitColumn: 'bedside_split' };
  const { files, findings } = await engine.train(task, documents, options, {}, columns);
  await saveModel(files, inDemo(`${folder}/model.zip`), { overwrite: true });
  const rounded = JSON.stringify(findings, (_, value) =>
    typeof value === 'number' ? Number(value.toPrecision(4)) : value,
  );
  await writeFile(inDemo(`${folder}/findings.json`), `${rounded}\n`);
}
engine.close();
