/**
 * Stands in for the readers of PDF and Word in the library's worker, of which they would be half.
 * The page reads the notes, so only a file that was given to an option can get here.
 */
import { UserError } from '../errors.ts';

function refuse(): never {
  throw new UserError('An option was given a PDF or Word file; give it a table or a text file.');
}

export { refuse as pdfText, refuse as wordText };
