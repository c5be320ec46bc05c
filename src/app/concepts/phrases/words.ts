import { models } from '../../models/models.svelte.ts';

/** A base model's short name. */
export function titleOf(model: string): string {
  return models.entries.find(({ name }) => name === model)?.title ?? model;
}
