import type { Document } from '../document.ts';
import type { DataFile } from '../table.ts';
import type { Report } from './types.ts';

/** A format that keeps notes and their annotations in one file. */
export interface Format {
  format: string;
  /** `head` is the start of the file, cut anywhere. */
  recognises(head: string): boolean;
  read(file: DataFile, context: Context): AsyncIterable<Document>;
}

export interface Context {
  head: string;
  report: Report;
  /** The id for the next document, should the file give it none. */
  nextId(): string;
}
