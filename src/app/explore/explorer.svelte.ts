/** The map and what is chosen on it. They outlast the screen, so a trip to Label loses nothing. */
import { call } from '../connection.ts';
import { Job } from '../job.svelte.ts';
import { options } from '../train/options.svelte.ts';
import type { NoteMap } from './explore-service.ts';

interface Choice {
  /** Follows the number of notes, as in "50 notes nearest to your search". */
  readonly how: string;
  /** Of points. */
  readonly indices: readonly number[];
}

class Explorer {
  readonly job = new Job();
  readonly searching = new Job();
  /** The base model that the rest is of. Undefined until the project has been asked. */
  model = $state<string>();
  map = $state.raw<NoteMap>();
  /** How many notes have an embedding. */
  read = $state(0);
  choice = $state.raw<Choice>();
  /** The name of the column that gives the colours. */
  column = $state<string>();

  /** Takes up the map that the project has for the chosen base model, if it has one. */
  async open(notes: number): Promise<void> {
    const { model } = options.resolved;
    if (this.job.running) return;
    if (model !== this.model) this.show(model, await call(({ explore }) => explore.stored(model)));
    const mapped = this.map?.positions.length ?? 0;
    this.read = mapped < notes ? await call(({ explore }) => explore.read(model)) : mapped;
  }

  /** @param all Reads the remaining notes first. */
  async draw(all: boolean): Promise<void> {
    const { resolved, device } = options;
    const { model } = resolved;
    await this.job.run(async (report) => {
      const map = await call(({ explore }) => explore.draw(model, device, all, report));
      this.show(model, map);
      this.read = map.positions.length;
    });
  }

  /** @param like A text, or the position of a note. */
  async search(like: string | number, how: string): Promise<void> {
    const { model, map } = this;
    if (!model || !map) return;
    await this.searching.run(async (report) => {
      const indices = await call(({ explore }) =>
        explore.search(model, options.device, like, map.positions, report),
      );
      if (map === this.map) this.choice = { how, indices };
    });
  }

  private show(model: string, map: NoteMap | undefined): void {
    [this.model, this.map, this.choice] = [model, map, undefined];
  }
}

export const explorer = new Explorer();
