import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import Papa from 'papaparse';
import type { LabelledDocument } from '../../data/document.ts';

export async function realNotes(folder: string, file: string) {
  const root = process.env.BEDSIDE_DATA;
  if (!root) throw new Error('Set BEDSIDE_DATA to the folder of data sets.');
  const csv = await readFile(join(root, folder, file), 'utf8');
  return Papa.parse<LabelledDocument>(csv, { header: true, skipEmptyLines: true }).data;
}
