/**
 * `npm run bench:checking`: the Concepts screen's own services, with MACCROBAT's spans standing in
 * for a user who checks a few notes and trains. See docs/concepts-screen.md.
 */
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import { ConceptsService } from '../../src/app/concepts/service/concepts-service.ts';
import { conceptsLesson } from '../../src/app/concepts/lesson.ts';
import { OpenProject, putNotes } from '../../src/app/project/open-project.ts';
import { INFO } from '../../src/app/project/testing/projects.ts';
import { Jobs } from '../../src/app/worker/jobs.ts';
import type { Document } from '../../src/data/document.ts';
import type * as Library from '../../src/node/index.ts';
import { Random } from '../../src/random.ts';
import { MemoryShelf } from '../../src/store/shelf.ts';
import { SPLIT_COLUMN } from '../../src/store/test-set.ts';
import { figure } from '../../src/tasks/blocks.ts';
import { renamed } from '../../src/tasks/concepts/spans.ts';
import { MACCROBAT_TYPES } from '../concepts/cases.ts';
import { ROOT } from '../harness/paths.ts';

const SCORED = 40;

const { values } = parseArgs({
  options: {
    data: { type: 'string', default: join(ROOT, '..', 'shared', 'data') },
    checked: { type: 'string', default: '10' },
    unchecked: { type: 'string', default: '100' },
    method: { type: 'string', default: 'lora' },
    seed: { type: 'string', default: '0' },
    threads: { type: 'string' },
  },
});
const [checked, unchecked, seed] = [values.checked, values.unchecked, values.seed].map(Number);
const library = pathToFileURL(join(ROOT, 'dist', 'node', 'index.js')).href;
const { openDataFile, openEngine } = (await import(library)) as typeof Library;

const reports: Document[] = [];
const file = await openDataFile(join(values.data, 'maccrobat', 'train'));
for await (const report of file.documents()) reports.push(report);
const notes = new Random(seed)
  .shuffled(reports)
  .slice(0, SCORED + checked + unchecked)
  .map(({ id, text, spans = [] }, i) => ({
    ...{ id, text, test: i < SCORED },
    spans: i < SCORED + checked ? renamed(spans, MACCROBAT_TYPES) : undefined,
  }));
const project = new OpenProject(INFO, new MemoryShelf());
await project.shelf.write(putNotes(notes, 0));
const service = new ConceptsService(() => project, new Jobs());

const engine = await openEngine({ device: 'cpu', threads: Number(values.threads) || undefined });
const { documents } = await conceptsLesson.material(project, {});
const options = { method: values.method, seed, splitColumn: SPLIT_COLUMN };
const { findings } = await engine.train('concepts', documents, options);
engine.close();

await service.record(
  'run',
  findings.test.map(({ id, predicted }) => ({ id, spans: predicted })),
);
const { lexicon, alone, joined } =
  (await service.compare({ run: 'run', labels: MACCROBAT_TYPES.labels, alone: false })) ?? {};
for (const [name, scores] of Object.entries({ lexicon, alone, joined })) {
  if (!scores) throw new Error(`There is no score for "${name}".`);
  console.log(name, figure({ value: scores.f1, ...scores.intervals.f1 }));
}
