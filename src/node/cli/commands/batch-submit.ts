import { count } from '../../../count.ts';
import { budgetOptions } from '../../../sweep/axes.ts';
import type { TaskName } from '../../../tasks/descriptions.ts';
import { deviceOptions } from '../../../tensor/options.ts';
import { answer, type Subject } from '../../answers.ts';
import { RunFolder } from '../../batch/folder.ts';
import { submitOptions } from '../../batch/options.ts';
import { enqueue, givenRedis, openQueue, promptly, withRedis } from '../../batch/queue.ts';
import { SHARD_CHARACTERS, shardFiles } from '../../batch/shards.ts';
import { statusOf } from '../../batch/status.ts';
import { trialFiles } from '../../batch/trials.ts';
import { checkNewFolder } from '../../files.ts';
import type { Flags } from '../flags.ts';
import { quit, STOP_SIGNALS } from '../interrupt.ts';
import { batches } from '../per-document.ts';
import { openSubjects, type SubjectFlags } from '../subjects.ts';
import { print, say } from '../terminal.ts';
import { withEngine, withModel } from '../with-engine.ts';
import { prepareSweep } from './sweep.ts';

type SubmitFlags = SubjectFlags & { out: string; redis?: string };

const SHARDS_A_MESSAGE = 500;

export function submitNotes(trained: string, path: string, flags: SubmitFlags): Promise<void> {
  const { format, shardNotes } = submitOptions.parse(flags);
  const wanted = { format, evidence: flags.evidence ?? false };
  return submit(flags, () =>
    withModel(trained, flags, async (model, { files, changes }) => {
      const { read, warn } = await openSubjects(model.summary, path, flags);
      async function* shards(): AsyncGenerator<Subject[]> {
        let made = 0;
        const most = { documents: shardNotes, characters: SHARD_CHARACTERS };
        for await (const { documents } of batches(read(), most)) {
          // A mistake that would fail every shard, such as a missing question, shows on one note.
          if (made === 0) await answer(model, documents.slice(0, 1), wanted);
          yield documents;
          if (++made % SHARDS_A_MESSAGE === 0) say(`Written ${count(made, 'shard')} so far.`);
        }
      }
      const folder = await RunFolder.create(
        flags.out,
        settings(changes, flags),
        shardFiles(files, shards(), wanted),
      );
      warn();
      return folder;
    }),
  );
}

export async function submitSweep(task: TaskName, path: string, flags: SubmitFlags): Promise<void> {
  const readPlan = await prepareSweep(task, path, flags);
  const { trials } = budgetOptions.parse(flags);
  await submit(flags, async () => {
    const plan = await readPlan();
    return withEngine(flags, (engine) =>
      RunFolder.create(flags.out, settings(plan.options, flags), trialFiles(engine, plan, trials)),
    );
  });
}

function settings(options: Flags, flags: Flags): Parameters<typeof RunFolder.create>[1] {
  return { options, precision: deviceOptions.parse(flags).precision };
}

async function submit(flags: SubmitFlags, create: () => Promise<RunFolder>): Promise<void> {
  await checkNewFolder(flags.out);
  await withRedis(givenRedis(flags.redis), async (link) => {
    // Leaving by way of exit, rather than being killed, lets an unfinished folder be removed.
    for (const signal of STOP_SIGNALS) process.on(signal, quit);
    const folder = await create();
    // If Redis has gone meanwhile, the first worker fills the queue.
    await promptly(enqueue(openQueue(link, folder), folder.numbers));
    const status = await statusOf(folder);
    const notes = status.notes ? `${count(status.notes.total, 'note')} in ` : '';
    print(
      flags.json
        ? JSON.stringify(status)
        : `Submitted ${notes}${count(status.parts.total, folder.noun)}. On each computer, run: bedside batch work ${flags.out}`,
    );
  });
}
