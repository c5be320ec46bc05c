/** The Notes tab's desk. */
import { callProject } from '../../connection.ts';
import { Desk, type Intent as DeskIntent } from '../../desk/desk.svelte.ts';
import type { Action, View } from '../protocol.ts';
import { source } from '../source.svelte.ts';

export type Intent = DeskIntent<View, Action>;

export const checker = new Desk<View, Action>((action, shown) =>
  callProject(({ concepts }) => concepts.act(action, shown, source.model)),
);
