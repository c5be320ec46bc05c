/** The keys of the Triage screen. */
import { isModified, isWithin, once } from '../ui/keys.ts';
import { NO_TEAM, type Desk } from './desk.svelte.ts';

/** Undefined for a key that means nothing here, or that belongs to the control in focus. */
export function actionOf(
  event: KeyboardEvent,
  desk: Desk,
  add: () => void,
): (() => unknown) | undefined {
  const { key } = event;
  const typing = 'dialog, select, textarea, input:not([type=radio], [type=checkbox])';
  if (isModified(event) || isWithin(event, typing)) return undefined;
  if (key === 'Enter')
    return isWithin(event, 'a, button, summary') ? undefined : once(event, () => desk.decide());
  if (/^\d$/.test(key)) {
    const team = key === '0' ? NO_TEAM : desk.teams.at(+key - 1);
    return team === undefined ? undefined : () => desk.choose(team);
  }
  const { passages, passage } = desk;
  const next = passages[(passages.findIndex((each) => each === passage) + 1) % passages.length];
  return {
    j: () => desk.step(1),
    k: () => desk.step(-1),
    e: () => desk.goTo(next),
    s: () => (desk.view = desk.view === 'history' ? 'similar' : 'history'),
    r: () => document.getElementById('override-reason')?.focus(),
    u: () => desk.undo(),
    n: add,
  }[key.toLowerCase()];
}
