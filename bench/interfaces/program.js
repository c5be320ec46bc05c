/** A user's program. It loads a model, says so with an empty list, and answers each file that its parent names. */
const { openEngine, predictionRows, readDocuments, readModel } = await import(
  new URL('../../dist/node/index.js', import.meta.url).href
);

const [zip, ...lexicon] = process.argv.slice(2);
const engine = await openEngine();
const model = await engine.load(await readModel(zip), undefined, lexicon[0] && { lexicon });

process.on('message', async (file) => {
  const { documents } = await readDocuments(file);
  const predictions = await model.predict(documents);
  const { task } = model.summary;
  process.send(predictions.flatMap((own, i) => predictionRows(task, 'jsonl', own, documents[i])));
});
process.on('disconnect', () => engine.close());
process.send([]);
