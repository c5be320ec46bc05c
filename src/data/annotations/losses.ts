/** Tells, once each, of what a format cannot hold. */
import type { Document } from '../document.ts';
import type { Warn } from '../table.ts';

const CONTENTS = new Map([
  ['label', 'document labels'],
  ['labels', 'document labels'],
  ['patient', 'patient ids'],
  ['date', 'dates'],
  ['codeRelations', 'relations between codes'],
]);

export interface Losses {
  warn: Warn;
  /** Warns of each field that has a value and is not among `held`. */
  beyond(document: Document, held: readonly string[]): void;
  /** A label or name as one word, since both formats part their fields by spaces. */
  word(name: string): string;
}

export function lossesIn(format: string, tell: Warn): Losses {
  const told = new Set<string>();
  const warn: Warn = (warning) => {
    if (!told.has(warning)) tell(warning);
    told.add(warning);
  };
  return {
    warn,
    beyond(document, held) {
      for (const [field, value] of Object.entries(document) as [string, unknown][]) {
        if (held.includes(field) || value === undefined) continue;
        if (Array.isArray(value) && value.length === 0 && field !== 'labels') continue;
        warn(
          `${format} cannot hold ${CONTENTS.get(field) ?? field}; write JSON Lines to keep them.`,
        );
      }
    },
    word(name) {
      const word = name.replace(/\s+/g, '_');
      if (word !== name)
        warn(`${format} allows no space in a name, so "${name}" was written as "${word}".`);
      return word;
    },
  };
}
