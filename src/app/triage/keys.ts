/** The keys of the Triage screen. */
import { NO_TEAM, type Desk } from './desk.svelte.ts';

export const TEAM_KEYS = 9;

/** Undefined for a key that means nothing here, or that belongs to the control in focus. */
export function actionOf(
  event: KeyboardEvent,
  desk: Desk,
  add: () => void,
): (() => unknown) | undefined {
  const { key, target, repeat } = event;
  const within = (selector: string): boolean =>
    target instanceof Element && target.closest(selector) !== null;
  if (event.ctrlKey || event.metaKey || event.altKey) return undefined;
  if (within('dialog, select, textarea, input:not([type=radio], [type=checkbox])'))
    return undefined;
  // A key that is held down must not accept one referral after another.
  if (key === 'Enter')
    return within('a, button, summary') ? undefined : () => repeat || desk.decide();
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

/** For a button's `mousedown`. Were it to take the focus, Enter would press it again, and not accept. */
export function keepFocus(event: MouseEvent): void {
  event.preventDefault();
}
