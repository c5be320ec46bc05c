/** A run of predictions: how its notes are laid out, answered and joined. */
import { storableRow, writeTable } from '../../data/write-table.ts';
import { describeFailure } from '../../sweep/run.ts';
import { zipModel } from '../../tasks/archive.ts';
import type { Row } from '../../tasks/description.ts';
import type { Engine } from '../../tasks/engine.ts';
import type { ModelFiles, Monitor } from '../../tasks/types.ts';
import { answer, type Subject, type Wanted } from '../answers.ts';
import { explainingRefusal, gathered, writeWhole, type NamedContent } from '../files.ts';
import { readOwnLines } from '../own-lines.ts';
import { readModel } from '../saved-model.ts';
import { nameOf, type RunFolder } from './folder.ts';
import { damagedError, type Particulars } from './manifest.ts';
import { PartError, type Performer } from './performer.ts';

/** A minute or two for MiniLM on one thread, which is the most that a killed worker loses. */
export const SHARD_CHARACTERS = 2_000_000;

const MODEL = 'model.zip';
/** A line for each note, which lists its rows. */
const ROWS = 'rows.jsonl';

function shardFile(number: number): string {
  return `shards/${nameOf(number)}.jsonl`;
}

export async function* shardFiles(
  model: ModelFiles,
  shards: AsyncIterable<readonly Subject[]>,
  wanted: Wanted,
): AsyncGenerator<NamedContent, Particulars> {
  yield [MODEL, zipModel(model)];
  const sizes: number[] = [];
  for await (const subjects of shards) {
    const lines = subjects.map((subject) => `${JSON.stringify(subject)}\n`);
    yield [shardFile(sizes.push(subjects.length)), lines.join('')];
  }
  return { kind: 'predict', ...wanted, sizes };
}

/** @param base Where the base model is on this computer, if not under its saved name. */
export async function shardPerformer(
  engine: Engine,
  folder: RunFolder,
  wanted: Wanted,
  base?: string,
): Promise<Performer> {
  const model = await engine.load(await readModel(folder.at(MODEL)), base, await folder.options());

  /** Undefined unless it has a whole line for each of the shard's notes. */
  function linesOf<Line>(number: number, file: string): Promise<Line[] | undefined> {
    return explainingRefusal('read', file, async () => {
      const lines: Line[] = [];
      for await (const line of readOwnLines(file)) lines.push(line as Line);
      return lines.length === folder.manifest.sizes[number - 1] && lines.every(Boolean)
        ? lines
        : undefined;
    });
  }

  async function* allRows({ signal }: Monitor): AsyncGenerator<Row> {
    for (const number of folder.numbers) {
      signal?.throwIfAborted();
      const lines = await linesOf<Row[]>(number, folder.resultOf(number, ROWS));
      if (!lines) throw new PartError(`${folder.resultOf(number)} is damaged; delete it.`);
      yield* lines.flat();
    }
  }

  return {
    async perform(number, monitor) {
      const file = folder.at(shardFile(number));
      const subjects = await linesOf<Subject>(number, file);
      if (!subjects) throw new PartError(damagedError(file).message);
      const rows = await answer(model, subjects, wanted, monitor).catch(async (error: unknown) => {
        monitor.signal?.throwIfAborted();
        await model.check();
        throw new PartError(describeFailure(error));
      });
      const lines = rows.map(
        (own) => `[${own.map((row) => storableRow(row, wanted.format)).join()}]\n`,
      );
      return [[ROWS, lines.join('')]];
    },
    join: (monitor) =>
      explainingRefusal('write', folder.results, () =>
        writeWhole([folder.results, gathered(writeTable(allRows(monitor), wanted.format))]),
      ),
  };
}
