/** Keeps the engine reading notes and refreshing the queue, while the Label screen is open. */
import { call } from '../connection.ts';
import { isBusy } from '../job.svelte.ts';
import { options } from '../train/options.svelte.ts';
import { labeller } from './labeller.ts';
import type { Reading } from './suggestions-service.ts';

class Suggestions {
  reading = $state.raw<Reading>();
  error = $state.raw<unknown>();
  private wanted = false;
  private again = false;
  private running = false;

  /** Call it whenever the labels may have changed. */
  wake(): void {
    this.wanted = this.again = true;
    if (!this.running && !this.error) void this.run();
  }

  sleep(): void {
    this.wanted = false;
  }

  retry(): void {
    this.error = undefined;
    this.wake();
  }

  private async run(): Promise<void> {
    this.running = true;
    while (this.wanted && this.again && !this.error) {
      this.again = false;
      try {
        const { model } = options.resolved;
        const reading = await call((engine) =>
          engine.suggestions.step(model, options.device, !isBusy()),
        );
        this.reading = reading;
        this.again ||= !reading.idle;
        if (reading.news) await labeller.look();
      } catch (error) {
        // Stopping another job stops the step that waits behind it too.
        if (error instanceof Error && error.name === 'AbortError') this.again = true;
        else this.error = error;
      }
    }
    this.running = false;
  }
}

export const suggestions = new Suggestions();
