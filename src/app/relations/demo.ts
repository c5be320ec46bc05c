/**
 * The demo's social histories, one a line, with their marks inline. `[smoking|Tobacco]` is a trigger.
 * `[a pipe|Type T]` is an argument of the triggers with those initials, and `[No|none TA]` is a
 * status with its value. Words can have several marks, and a line with none is left to label.
 */
import { countCodePoints } from '../../data/annotations/offsets.ts';
import type { Document } from '../../data/document.ts';
import { annotationsOf } from '../../tasks/relations/graph.ts';
import type { Mention } from '../../tasks/relations/types.ts';

const MARKED = /\[([^|]+)\|([^\]]+)\]/g;

function historyOf(line: string, index: number): Document {
  const plain = (marked: string): string => marked.replace(MARKED, '$1');
  const marks = [...line.matchAll(MARKED)].flatMap(({ 1: words, 2: names, index }) => {
    const start = countCodePoints(plain(line.slice(0, index)));
    return names.split('|').map((mark): { span: Mention; initials: string } => {
      const [name, initials = ''] = mark.split(' ');
      const kind = /^[a-z]/.test(name)
        ? { label: 'Status', attributes: { Value: name } }
        : { label: name, ...(initials === '' && { trigger: true as const }) };
      return { span: { start, end: start + countCodePoints(words), ...kind }, initials };
    });
  });
  const spans = marks.map(({ span }) => span);
  const relations = marks.flatMap(({ span, initials }, to) =>
    [...initials].map((initial) => {
      const from = spans.findIndex(({ trigger, label }) => trigger && label[0] === initial);
      return { from, to, label: span.label };
    }),
  );
  const annotations = spans.length > 0 && annotationsOf({ spans, relations });
  return { id: `History ${index + 1}`, text: plain(line), ...annotations };
}

export function historiesAsJsonLines(source: string): string {
  const lines = source.trim().split(/\r?\n/);
  return lines.map((line, index) => JSON.stringify(historyOf(line, index))).join('\n');
}
