import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratch } from './scratch.ts';

const WORDS = {
  heart: ['chest', 'pain', 'heart', 'pulse', 'pressure'],
  bone: ['knee', 'fracture', 'bone', 'hip', 'fall'],
};

/** Fictional rows of `id,text,label` that are easy to tell apart, with no two texts alike. */
export function noteRows(count: number): string[] {
  return Array.from({ length: count }, (_, i) => {
    const label = i % 2 ? 'bone' : 'heart';
    const words = [1, 5, 25, 125].map((step) => WORDS[label][Math.floor(i / step) % 5]);
    return `n${i},the patient has ${words.join(' and ')} since day ${i},${label}`;
  });
}

/** A scratch folder with 80 labelled notes in notes.csv, and any other files. */
export function notesFolder(files: Record<string, string> = {}): string {
  const folder = scratch();
  const all = { 'notes.csv': ['id,text,label', ...noteRows(80)].join('\n'), ...files };
  for (const [name, text] of Object.entries(all)) writeFileSync(join(folder, name), text);
  return folder;
}
