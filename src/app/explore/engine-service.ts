/** The engine worker's side of Explore. It shares its embeddings with labelling, through the project. */
import type { Comparison, EmbedStudy } from '../../analysis/compare.ts';
import { nearest } from '../../analysis/map.ts';
import type { AnalysisOptions } from '../../analysis/options.ts';
import { Random } from '../../random.ts';
import type { DeviceOptions } from '../../tensor/options.ts';
import { pacer } from '../worker/jobs.ts';
import type { JobMonitor, Report } from '../worker/protocol.ts';
import type { Workbench } from '../worker/workbench.ts';
import type { NoteMap } from './explore-service.ts';

/** Embeddings are stored after this many notes, which is the most that a stop loses. */
const STEP_NOTES = 32;
const FOUND = 50;

/** A base model, and its embeddings of the notes by their positions. */
interface Reader {
  readonly name: string;
  readonly hash: string;
  readonly vectors: Map<number, Float32Array>;
}

function vectorsOf({ vectors }: Reader, positions: ArrayLike<number>): Float32Array[] {
  return Array.from(positions, (position) => vectors.get(position) as Float32Array);
}

export class ExploreEngine {
  /** That of the map, kept for searching. */
  private mapped?: Reader;

  constructor(private readonly bench: Workbench) {}

  /** The map that the project has already. It fetches no base model. */
  async stored(model: string): Promise<NoteMap | undefined> {
    const hash = await this.hashOf(model);
    return hash === undefined ? undefined : this.bench.project.explore.map(hash);
  }

  /** How many notes have an embedding. */
  async read(model: string): Promise<number> {
    const hash = await this.hashOf(model);
    return hash === undefined ? 0 : (await this.bench.project.labelling.embeddings(hash)).length;
  }

  /** @param all Reads the notes that have no embedding first, in place of leaving them off. */
  draw(model: string, device: DeviceOptions, all: boolean, report: Report): Promise<NoteMap> {
    const { jobs, project } = this.bench;
    return jobs.run(async (monitor) => {
      const reader = (this.mapped = await this.open(model, monitor));
      // In random order, so that those read before a stop are a fair sample.
      const every = new Random(0).shuffled([...Array(await project.explore.size()).keys()]);
      if (all) await this.embedNotes(reader, every, device, monitor);
      const positions = Int32Array.from(reader.vectors.keys()).sort();
      const engine = await this.bench.engine(device);
      const { mapNotes } = await import('../../analysis/note-map.ts');
      const pace = pacer(monitor);
      const points = await engine.attempt(() =>
        mapNotes(vectorsOf(reader, positions), (fraction) => pace({ stage: 'mapping', fraction })),
      );
      // It is only a cache, so a full disk does not withhold it.
      await project.explore.keepMap(reader.hash, { positions, points }).catch(() => {});
      return { positions, points };
    }, report);
  }

  /**
   * The indices in `among` of the nearest notes, the nearest first.
   * @param like A text, or the position of a note.
   */
  search(
    model: string,
    device: DeviceOptions,
    like: string | number,
    among: Int32Array,
    report: Report,
  ): Promise<number[]> {
    return this.bench.jobs.run(async (monitor) => {
      const { hash } = await this.bench.bases.require(model, monitor);
      if (this.mapped?.hash !== hash) this.mapped = await this.open(model, monitor);
      const reader = this.mapped;
      await this.embedNotes(reader, [...among], device, monitor);
      const [query] =
        typeof like === 'string'
          ? await this.embed(reader, [like], device, monitor)
          : vectorsOf(reader, [like]);
      return nearest(query, vectorsOf(reader, among), FOUND).map(({ index }) => index);
    }, report);
  }

  compare(
    models: readonly string[],
    options: AnalysisOptions,
    device: DeviceOptions,
    report: Report,
  ): Promise<Comparison> {
    return this.bench.jobs.run(async (monitor) => {
      const study = await this.bench.project.explore.study(options);
      const positions = study.notes.map(({ position }) => position);
      const embed: EmbedStudy = async (model) => {
        const reader = await this.open(model, monitor);
        await this.embedNotes(reader, positions, device, monitor);
        const names = await this.embed(reader, study.labels, device, monitor);
        return { rows: vectorsOf(reader, positions), names };
      };
      const { compareModels } = await import('../../analysis/compare.ts');
      const pace = pacer(monitor);
      return compareModels(study, models, embed, () => pace({ stage: 'scoring' }));
    }, report);
  }

  private async hashOf(model: string): Promise<string | undefined> {
    return (await this.bench.bases.list()).find(({ name }) => name === model)?.hash;
  }

  private async open(name: string, monitor: JobMonitor): Promise<Reader> {
    const { hash } = await this.bench.bases.require(name, monitor);
    return { name, hash, vectors: new Map(await this.bench.project.labelling.embeddings(hash)) };
  }

  private async embedNotes(
    reader: Reader,
    positions: readonly number[],
    device: DeviceOptions,
    monitor: JobMonitor,
  ): Promise<void> {
    const { labelling } = this.bench.project;
    const missing = positions.filter((position) => !reader.vectors.has(position));
    for (let done = 0; done < missing.length; done += STEP_NOTES) {
      monitor.onProgress({ stage: 'reading', fraction: done / missing.length });
      const step = missing.slice(done, done + STEP_NOTES);
      const vectors = await this.embed(reader, await labelling.excerpts(step), device, monitor);
      const made = vectors.map((vector, i): [number, Float32Array] => [step[i], vector]);
      for (const [position, vector] of made) reader.vectors.set(position, vector);
      await labelling.keepEmbeddings(reader.hash, made).catch(() => {});
    }
  }

  private async embed(
    { name, hash }: Reader,
    texts: readonly string[],
    device: DeviceOptions,
    monitor: JobMonitor,
  ): Promise<Float32Array[]> {
    await this.bench.useBase(name, monitor, hash);
    return (await this.bench.engine(device)).embed(texts, hash, { signal: monitor.signal });
  }
}
