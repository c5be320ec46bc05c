import { totalmem } from 'node:os';
import { labelsOf, type Document } from '../../../data/document.ts';
import { UserError } from '../../../errors.ts';
import { loadTokenizer } from '../../../model/tokenizer.ts';
import { flagName, showLarge } from '../../../option-values.ts';
import { measureCorpus, takeCensus, type Census, type Corpus } from '../../../plan/corpus.ts';
import type { LocalPlan } from '../../../plan/local.ts';
import { planConstants, planSizes, runOptions } from '../../../plan/options.ts';
import type { PlanConstants } from '../../../plan/options.ts';
import { planRented } from '../../../plan/rented.ts';
import { describeCorpus, describeLocal, describeRented } from '../../../plan/sections.ts';
import { localSections, rentedBlocks } from '../../../plan/sections.ts';
import type { Block } from '../../../tasks/description.ts';
import type { DeviceHost } from '../../../tensor/host.ts';
import { deviceOptions } from '../../../tensor/options.ts';
import { openCheckpoint } from '../../checkpoint.ts';
import { openDataFile } from '../../data-file.ts';
import { pickFlags, type Flags } from '../flags.ts';
import { columnOptions, givenColumns } from '../options.ts';
import { sayWarnings } from '../read.ts';
import { print, showDownload } from '../terminal.ts';
import { withEngine } from '../with-engine.ts';
import { paragraphs, sections } from '../words.ts';

export async function plan(path: string | undefined, flags: Flags): Promise<void> {
  const sizes = pickFlags(planSizes, flags);
  const hasSizes = Object.keys(sizes).length > 0;
  const [stray] = Object.keys(pickFlags(columnOptions, flags));
  if (stray && path === undefined) {
    throw new UserError(`--${flagName(stray)} needs notes; name a file of them, or leave it out.`);
  }
  // Sizes alone are only arithmetic, which needs no model and no Hub.
  const isLocal = [runOptions, deviceOptions].some(({ shape }) =>
    Object.keys(flags).some((key) => key in shape),
  );
  const { corpus, computer } =
    path !== undefined || isLocal || !hasSizes ? await planHere(path, flags) : {};
  const constants = planConstants.parse({
    tokensPerGb: corpus?.tokensPerGb,
    ...pickFlags(planConstants, flags),
  });
  const rented = planRented(hasSizes ? sizes : { corpusGb: corpus?.gigabytes }, constants);
  if (flags.json) return print(JSON.stringify({ ...rented, constants, corpus, computer }));
  const parts = [
    corpus && computer && paragraphs([describeCorpus(corpus, computer.model)]),
    rented
      ? paragraphs([describeRented(rented), ...rentedBlocks(rented, constants), listed(constants)])
      : 'For the cost on rented GPUs, give --params, --corpus-gb or --budget.',
    computer
      ? `${paragraphs([describeLocal(computer)])}\n\n${sections(localSections(computer))}`
      : 'For what this computer can train, name a file of notes or give --model.',
  ];
  print(parts.filter(Boolean).join('\n\n'));
}

function listed(constants: PlanConstants): Block {
  const rows = Object.entries(planConstants.shape).map(([key, option]) => [
    option.meta()?.title ?? key,
    showLarge(constants[key as keyof PlanConstants]),
    `--${flagName(key)}`,
  ]);
  return [['Constant', 'Value', 'Change it with'], ...rows];
}

async function planHere(
  path: string | undefined,
  flags: Flags,
): Promise<{ corpus?: Corpus; computer?: LocalPlan }> {
  const options = runOptions.parse(pickFlags(runOptions, flags));
  const { census, labelled = [] } = path === undefined ? {} : await readNotes(path, flags);
  const source = await openCheckpoint(options.model, {
    tokenizerOnly: true,
    onDownload: showDownload,
  });
  const corpus = census && (await measureCorpus(census, await loadTokenizer(source)));
  const computer = await withEngine(flags, async ({ device }) => {
    const [{ nodeHost }, { Estimator }, { planLocal }] = await Promise.all([
      import('../../host.ts'),
      import('../../../plan/estimate.ts'),
      import('../../../plan/local.ts'),
    ]);
    // A remembered speed may be from when the computer was busy, or on its battery.
    const speeds = new Map<string, string>();
    const memo: DeviceHost['memo'] = {
      get: async (key) => speeds.get(key),
      set: async (key, speed) => void speeds.set(key, speed),
    };
    const { precision } = pickFlags(deviceOptions, flags);
    const estimator = new Estimator({ ...nodeHost(), memo }, device, precision);
    return planLocal(estimator, { source, options, corpus, labelled, memoryBytes: totalmem() });
  });
  return { corpus, computer };
}

/** Keeps only the labelled notes, as training would. */
async function readNotes(
  path: string,
  flags: Flags,
): Promise<{ census?: Census; labelled?: Document[] }> {
  const data = await openDataFile(path, givenColumns(flags));
  const labelled: Document[] = [];
  async function* documents(): AsyncGenerator<Document> {
    for await (const document of data.documents()) {
      if (labelsOf(document)) labelled.push(document);
      yield document;
    }
  }
  const census = await takeCensus(documents());
  sayWarnings(data);
  return { census, labelled };
}
