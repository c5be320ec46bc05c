import * as tf from '@tensorflow/tfjs';
import type { Tensor2D } from '@tensorflow/tfjs';
import { copyEnds, emptyKeys, withPrefix, type Keys } from './keys.ts';

/** The rows that a sequence is given beyond its needs, so that it is seldom moved. */
const SPARE_ROWS = 64;

/** One layer's keys and values so far, for generation. It outlives `tf.tidy`, until `dispose`. */
export class KeyValueCache {
  private held: Keys | undefined;
  /** The rows that each sequence has room for. */
  private rooms: readonly number[] = [];

  /** The rows held for each sequence, with those of a prefix. */
  get lengths(): number[] {
    return this.held?.runs.map(({ length }) => length) ?? [];
  }

  /** Adds each sequence's new rows, after `prefix` if they are its first, and gives all so far. */
  append(added: Keys, prefix?: Tensor2D): Keys {
    if (!this.held) {
      const first = withPrefix(added, prefix);
      return this.hold(
        first,
        first.runs.map(({ length }) => length),
      );
    }
    const { lengths } = this;
    if (added.runs.length !== lengths.length) {
      throw new RangeError(
        `The cache holds ${lengths.length} sequences, not ${added.runs.length}.`,
      );
    }
    const needed = lengths.map((length, i) => length + added.runs[i].length);
    const fits = needed.every((length, i) => length <= this.rooms[i]);
    const { rows, runs } = fits
      ? this.held
      : this.move(
          this.held,
          needed.map((length) => length + SPARE_ROWS),
        );
    this.held = { rows, runs: runs.map(({ start }, i) => ({ start, length: needed[i] })) };
    copyEnds(added, this.held);
    return this.held;
  }

  /** Keeps these sequences, in this order. One that is named twice becomes two. */
  select(indices: readonly number[]): void {
    if (!this.held) return;
    const { rows, runs } = this.held;
    this.held = { rows, runs: indices.map((i) => runs[i]) };
    this.rooms = indices.map((i, place) => (indices.indexOf(i) === place ? this.rooms[i] : 0));
  }

  dispose(): void {
    this.held?.rows.tensor.dispose();
    this.held = undefined;
  }

  private move(old: Keys, rooms: readonly number[]): Keys {
    const { rows, runs } = emptyKeys(rooms, old.rows.columns);
    const moved = {
      rows,
      runs: runs.map(({ start }, i) => ({ start, length: old.runs[i].length })),
    };
    copyEnds(old, moved);
    return this.hold(moved, rooms);
  }

  private hold(keys: Keys, rooms: readonly number[]): Keys {
    this.dispose();
    tf.keep(keys.rows.tensor);
    this.rooms = rooms;
    return (this.held = keys);
  }
}
