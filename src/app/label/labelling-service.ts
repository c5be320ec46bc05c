/** The project worker's side of labelling. The page acts through it, and the engine advises. */
import { columnsOf, type Column } from '../../labelling/filter.ts';
import { EXCERPT, type Advice, type Answers, type Lesson } from '../../labelling/suggester.ts';
import type { Schema } from '../../tasks/relations/schema.ts';
import type { OpenProject } from '../project/open-project.ts';
import { usageIn } from '../relations/editor/usage.ts';
import type { Action, View } from './protocol.ts';
import { Session } from './session.ts';

export class LabellingService {
  private opened?: Promise<Session>;

  constructor(private readonly project: () => OpenProject) {}

  /**
   * The page waits for one action before it sends the next.
   * @param shown the note on screen. A worker that was started again has forgotten it.
   */
  async act(action: Action, shown?: number): Promise<View> {
    const session = await this.session();
    if (shown !== undefined && shown !== session.position) {
      await session.act({ type: 'open', position: shown });
    }
    return session.act(action);
  }

  async columns(): Promise<Column[]> {
    return columnsOf(await this.project().notes());
  }

  async usage(): Promise<Schema> {
    return usageIn(await this.project().notes());
  }

  async lesson(): Promise<Lesson> {
    return (await this.session()).lesson();
  }

  async advise(advice: Advice): Promise<void> {
    (await this.session()).advise(advice);
  }

  async disagree(answers: Answers): Promise<void> {
    (await this.session()).disagree(answers);
  }

  async excerpts(positions: readonly number[]): Promise<string[]> {
    const notes = await this.project().notes();
    return positions.map((position) => notes[position].text.slice(0, EXCERPT));
  }

  /** @param base the hash of the base model that made them */
  async embeddings(base: string): Promise<[number, Float32Array][]> {
    return (await this.project().shelf.all('embeddings'))
      .map(([key, vector]) => [key.split('/'), vector] as const)
      .filter(([[hash]]) => hash === base)
      .map(([[, position], vector]) => [Number(position), vector]);
  }

  keepEmbeddings(base: string, vectors: [number, Float32Array][]): Promise<void> {
    return this.project().shelf.write(
      vectors.map(([position, value]) => ({
        kind: 'embeddings',
        key: `${base}/${position}`,
        value,
      })),
    );
  }

  private session(): Promise<Session> {
    return (this.opened ??= Session.open(this.project()));
  }
}
