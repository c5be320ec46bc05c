/** What the pointer, and the keys that only a relations project has, mean. */
import { UserError } from '../../../errors.ts';
import { edit, labeller, type Intent } from '../../label/labeller.ts';
import { once } from '../../ui/keys.ts';
import type { Handles } from '../drawing/graph.ts';
import { attributesOf, linksOf } from '../links.ts';
import type { GraphEdit } from './edits.ts';
import { linker } from './linker.svelte.ts';

export const change = (made: GraphEdit): Intent => edit({ type: 'graph', edit: made });

/** Words can have several types, so this never replaces a span. */
export function addSpan(name: string): Intent {
  return (view) => {
    const range = labeller.selected();
    linker.pick({ ...range, label: name });
    return change({ type: 'add', range, name })(view);
  };
}

export function retype(name: string): Intent {
  return (view) => {
    const span = linker.span();
    const { start, end } = view.note?.spans?.[span] ?? labeller.selected();
    linker.pick({ start, end, label: name });
    return change({ type: 'retype', span, name })(view);
  };
}

/** Begins a link at the chosen span, or ends it there. */
export const link: Intent = (view) => {
  const { source: from } = linker;
  if (from === undefined) return void linker.begin();
  const to = linker.span();
  linker.end();
  return change({ type: 'link', from, to })(view);
};

const nextValue: Intent = (view) => {
  const span = linker.span();
  const type = view.note?.spans?.[span].label;
  const known = linker.usage?.attributes.find((each) => each.type === type);
  if (!known || !view.note) {
    throw new UserError(`No ${type} has a value yet; give the first one under “Value”.`);
  }
  const { name } = known;
  const values = known.values.toSorted();
  const now = attributesOf(view.note, span).get(name);
  const value = values.at(now === undefined ? 0 : values.indexOf(now) + 1);
  return change({ type: 'value', span, name, value })(view);
};

/** That link's name in the chosen span's card, or the first, once the card has caught up. */
function focusLink(link?: number): void {
  const selector = link === undefined ? '[data-link]' : `[data-link="${link}"]`;
  setTimeout(() => document.querySelector<HTMLElement>(`${selector} select`)?.focus());
}

const pick =
  (span: number): Intent =>
  (view) => {
    const picked = view.note?.spans?.[span];
    if (picked) linker.pick(picked);
    return linker.source === undefined ? undefined : link(view);
  };

export const handles: Handles = {
  get source() {
    return linker.source;
  },
  pickSpan: (span) => void labeller.do(pick(span)),
  pickLink: (index) =>
    void labeller.do((view) => {
      linker.end();
      if (view.note) pick(linksOf(view.note)[index].to)(view);
      return void focusLink(index);
    }),
  join: (from, to) =>
    void labeller.do((view) => {
      linker.end();
      pick(to)(view);
      return change({ type: 'link', from, to })(view);
    }),
};

/** @param usual what the key means in any other project */
export function linkIntent(event: KeyboardEvent, usual?: Intent): Intent | undefined {
  // Many keyboards type brackets with AltGr, which Windows reports as Ctrl and Alt.
  if (event.metaKey || (event.ctrlKey && !event.altKey)) return usual;
  const whileLinking = (own: Intent): Intent =>
    once<Intent>(event, (view) => (linker.source === undefined ? usual : own)?.(view));
  switch (event.key) {
    case '[':
    case ']':
      return () => void linker.step(event.key === ']' ? 1 : -1);
    case '>':
      return once(event, link);
    case '=':
      return once(event, nextValue);
    case ':':
      return () => void focusLink();
    case 'Enter':
      return whileLinking(link);
    case 'Escape':
      return whileLinking(() => void linker.end());
    default:
      return usual;
  }
}
