/**
 * The engine worker's side of labelling. The page asks for one short step after another, so any
 * other job waits for one step at most.
 */
import { EXCERPT, Suggester } from '../../labelling/suggester.ts';
import type { DeviceOptions } from '../../tensor/options.ts';
import { heedStop } from '../worker/jobs.ts';
import type { Workbench } from '../worker/workbench.ts';

export interface Reading {
  /** Notes that the suggester wants, and how many of them it has. */
  readonly total: number;
  readonly read: number;
  /** There is nothing to do until the labels change. */
  readonly idle: boolean;
  /** The screen has something new to show. */
  readonly news: boolean;
}

const STEP_NOTES = 16;
const STEP_CHARACTERS = EXCERPT / 2;

export class SuggestionsService {
  private base?: { name: string; hash: string; suggester: Suggester };

  constructor(private readonly bench: Workbench) {}

  /** @param mayEmbed false while another job has the engine; the order is refreshed all the same */
  async step(model: string, device: DeviceOptions, mayEmbed: boolean): Promise<Reading> {
    const { labelling } = this.bench.project;
    const base = this.base?.name === model ? this.base : await this.open(model);
    const { suggester } = base;
    if (mayEmbed) await this.embed(base, suggester.missing(await labelling.lesson()), device);

    const lesson = await labelling.lesson();
    const missing = suggester.missing(lesson);
    const advice = suggester.advise(lesson);
    if (advice) await labelling.advise(advice);
    const checks =
      lesson.check && !missing.some((key) => typeof key === 'string' || lesson.labelled.has(key));
    if (checks) {
      const pause = (): Promise<void> => heedStop(new AbortController().signal);
      await labelling.disagree(await suggester.disagreements(lesson, pause));
    }
    const total = lesson.pool.length + lesson.labelled.size + Number(lesson.shown !== undefined);
    return {
      total,
      read: total - missing.filter((key) => typeof key === 'number').length,
      idle: !mayEmbed || missing.length === 0,
      news: advice !== undefined || checks,
    };
  }

  private async open(name: string): Promise<NonNullable<typeof this.base>> {
    const { jobs, bases, project } = this.bench;
    const { hash } = await jobs.run((monitor) => bases.require(name, monitor));
    const suggester = new Suggester();
    for (const [position, vector] of await project.labelling.embeddings(hash)) {
      suggester.vectors.set(position, vector);
    }
    return (this.base = { name, hash, suggester });
  }

  private async embed(
    { name, hash, suggester }: NonNullable<typeof this.base>,
    missing: readonly (number | string)[],
    device: DeviceOptions,
  ): Promise<void> {
    if (missing.length === 0) return;
    const { bench } = this;
    const names = missing.filter((key) => typeof key === 'string');
    const positions = missing.filter((key) => typeof key === 'number').slice(0, STEP_NOTES);
    let characters = 0;
    const texts = (await bench.project.labelling.excerpts(positions)).filter(
      (text, i) => (characters += text.length) <= STEP_CHARACTERS || i === 0,
    );
    const vectors = await bench.jobs.run(async (monitor) => {
      await bench.useBase(name, monitor, hash);
      // The engine remembers a base model by name, and one name can come to mean other weights.
      return (await bench.engine(device)).embed([...names, ...texts], hash, monitor);
    });
    names.forEach((each, i) => suggester.vectors.set(each, vectors[i]));
    const made = vectors
      .slice(names.length)
      .map((vector, i): [number, Float32Array] => [positions[i], vector]);
    for (const [position, vector] of made) suggester.vectors.set(position, vector);
    // They are only a cache: a full disk is reported when it stops a label from being saved.
    await bench.project.labelling.keepEmbeddings(hash, made).catch(() => {});
  }
}
