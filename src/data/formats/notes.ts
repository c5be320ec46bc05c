/** Notes that come as files or as pasted text, set out as a table whose columns are already known. */
import { wholeText } from '../decode.ts';
import type { DataFile, DataFolder, Row, Table, Warn } from '../table.ts';
import { isBlank } from '../table.ts';
import { noteText, reasonToSkip } from './note-text.ts';

export const NOTE_FILE = /\.(txt|text|md|docx|pdf)$/i;

/** What comes with a data set, at its top, to describe it. */
const ABOUT_FILE = /^(read[ _-]?me|licen[cs]e|changelog)(\.\w+)?$/i;

export function isNoteFile(path: string): boolean {
  return NOTE_FILE.test(path) && !ABOUT_FILE.test(path);
}

const stem = (path: string): string => path.replace(NOTE_FILE, '');

export function openNote(file: DataFile, format: string): Table {
  const id = stem(file.name.replace(/^.*[/\\]/s, ''));
  return {
    format,
    header: ['file', 'text'],
    given: { id: 'file', text: 'text' },
    async *rows(warn) {
      yield { number: 1, place: file.name, cells: [id, await noteText(file, warn)] };
    },
  };
}

/** A note's id is its path, and its label the sub-folder that it is in. */
export function openNotes({ files }: DataFolder): Table {
  const notes = files.filter(({ name }) => isNoteFile(name));
  const distinct = new Set(notes.map(({ name }) => stem(name))).size === notes.length;
  const sorted = notes.some(({ name }) => name.includes('/'));

  async function read(file: DataFile, warn: Warn): Promise<Pick<Row, 'cells' | 'problem'>> {
    const { name } = file;
    if (ABOUT_FILE.test(name)) return { cells: [], problem: 'it describes the notes' };
    if (!NOTE_FILE.test(name))
      return { cells: [], problem: 'it is not a .txt, .docx or .pdf file' };
    const folders = name.split('/').slice(0, -1);
    if (folders.length > 1) warn('Notes in deeper folders took the name of the outermost one.');
    try {
      return {
        cells: [distinct ? stem(name) : name, await noteText(file, warn), folders[0] ?? ''],
      };
    } catch (error) {
      return { cells: [], problem: reasonToSkip(error, name) };
    }
  }
  return {
    format: 'folder',
    header: ['file', 'text', 'folder'],
    given: { id: 'file', text: 'text', ...(sorted && { label: 'folder' }) },
    async *rows(warn) {
      for (const [index, file] of files.entries()) {
        yield { number: index + 1, place: file.name, ...(await read(file, warn)) };
      }
    },
  };
}

const RULE = /^[ \t]*-{3,}[ \t]*$/m;
const EMPTY_LINE = /\n\s*\n/;

/** Lines of dashes part the notes, or where there are none, empty lines do. */
export function openPasted(file: DataFile): Table {
  return {
    format: 'text',
    header: ['text'],
    given: { text: 'text' },
    async *rows(warn) {
      const text = (await wholeText(file, warn)).trim();
      const ruled = RULE.test(text);
      const notes = text.split(ruled ? RULE : EMPTY_LINE).filter((note) => !isBlank(note));
      if (!ruled && text.includes('\n')) {
        warn(
          notes.length > 1
            ? 'Each empty line began a new note; to keep paragraphs together, put a line of --- after each note.'
            : 'The lines were read as one note; if they are several, put an empty line between them.',
        );
      }
      for (const [index, note] of notes.entries()) {
        yield { number: index + 1, place: `note ${index + 1}`, cells: [note.trim()] };
      }
    },
  };
}
