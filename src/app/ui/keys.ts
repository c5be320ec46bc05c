/** What every screen that is worked by keys needs to know of them. */

/** Keys as they are listed for the user. */
export type Keys = readonly (readonly [key: string, meaning: string])[];

export const NUMBER_KEYS = 9;

export function isModified({ ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  return ctrlKey || metaKey || altKey;
}

export function isWithin({ target }: Event, selector: string): boolean {
  return target instanceof Element && target.closest(selector) !== null;
}

/** Whether the key is for the control that has the focus. */
export function isNative(event: KeyboardEvent): boolean {
  if (event.defaultPrevented || isWithin(event, 'input, select, dialog')) return true;
  return event.key === 'Enter' && isWithin(event, 'a, button');
}

/** Whether it is the Enter or the Escape that ends typing in a field. If so, it does nothing else. */
export function endsEntry(event: KeyboardEvent): boolean {
  const ends = !event.isComposing && (event.key === 'Enter' || event.key === 'Escape');
  if (ends) event.preventDefault();
  return ends;
}

/** A key that is held down must not decide one note after another. */
export function once<Action>(event: KeyboardEvent, action: Action): Action | (() => undefined) {
  return event.repeat ? () => undefined : action;
}

/** A key that has no action here is left to the browser. */
export function obey(event: KeyboardEvent, action: (() => unknown) | undefined): void {
  if (!action) return;
  event.preventDefault();
  action();
}

/** For a button's `mousedown`. Were it to take the focus, Enter would press it again, and not accept. */
export function keepFocus(event: MouseEvent): void {
  event.preventDefault();
}
