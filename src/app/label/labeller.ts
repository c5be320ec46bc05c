/** The Label screen's desk. */
import { callProject } from '../connection.ts';
import { Desk, type Intent as DeskIntent } from '../desk/desk.svelte.ts';
import type { Action, Edit, View } from './protocol.ts';

export type Intent = DeskIntent<View, Action>;

export const labeller = new Desk<View, Action>((action, shown) =>
  callProject((worker) => worker.labelling.act(action, shown)),
);

export function edit(made: Edit): Intent {
  return ({ note }) => note && { type: 'edit', edit: made };
}
