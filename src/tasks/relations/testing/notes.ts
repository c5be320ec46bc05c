/** Fictional notes with events, in words that the tiny checkpoints know. */
import type { Span, SpanEvent } from '../../../data/annotations/types.ts';
import type { Document } from '../../../data/document.ts';
import { Random } from '../../../random.ts';

const SYMPTOMS = ['pain', 'cough', 'rash', 'fever', 'itch'];
const SITES = ['knee', 'hip', 'chest', 'skin'];

/**
 * A sentence is "no cough and fever", with one status for two events; "has knee pain and rash", with a
 * site for the first alone; or "nonfever", whose status lies inside its trigger and inside a word.
 */
export function eventNotes(count: number, seed = 0, sentences = 3): Document[] {
  const random = new Random(seed);
  return Array.from({ length: count }, (_, id) => {
    const [spans, events]: [Span[], SpanEvent[]] = [[], []];
    let text = '';
    const mark = (words: string, label: string, value?: string): number => {
      const attributes = value === undefined ? {} : { attributes: { Value: value } };
      return (
        spans.push({ start: text.length, end: text.length + words.length, label, ...attributes }) -
        1
      );
    };
    const write = (words: string, label?: string, value?: string): number => {
      const at = label === undefined ? -1 : mark(words, label, value);
      text += `${words} `;
      return at;
    };
    const event = (words: string, roles: Record<string, number>): void => {
      const own = Object.entries(roles).map(([role, span]) => ({ role, span }));
      events.push({ trigger: write(words, 'Symptom'), label: 'Symptom', arguments: own });
    };
    for (let i = 0; i < sentences; i++) {
      const [first, second] = random.shuffled(SYMPTOMS);
      const kind = random.below(3);
      write('The patient');
      if (kind === 0) event(`non${first}`, { State: mark('non', 'Status', 'none') });
      else {
        const State =
          kind === 1 ? write('no', 'Status', 'none') : write('has', 'Status', 'current');
        event(
          first,
          kind === 1 ? { State } : { State, Site: write(SITES[random.below(4)], 'Site') },
        );
        write('and');
        event(second, { State });
      }
      text = `${text.trimEnd()}. `;
    }
    return { id: String(id), text, spans, events };
  });
}
