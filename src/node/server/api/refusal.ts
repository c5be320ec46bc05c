import { HTTPException } from 'hono/http-exception';
import { MAX_NOTE_LENGTH } from '../../../data/limits.ts';
import { MAX_DOCUMENTS, MAX_REQUEST_MB } from './options.ts';

/** What each status means, for the OpenAPI document. */
export const REFUSALS = {
  400: 'The body is not JSON in UTF-8, or a field is not valid.',
  401: 'The server has a token, and the request does not bear it.',
  403: "The Host is not one of the server's names, or the Origin is another site.",
  404: 'No model has that name.',
  413: `The request is over ${MAX_REQUEST_MB} MB or ${MAX_DOCUMENTS.toLocaleString('en')} documents, or a document is over ${MAX_NOTE_LENGTH.toLocaleString('en')} characters.`,
  415: 'The Content-Type is not application/json.',
  422: 'The model cannot answer this, as when a qa model is given no question.',
  429: 'The queue is full. Try again after the seconds in Retry-After.',
  503: 'The server is stopping, or its device has failed.',
} as const;

/** @param message One sentence, which goes to the client and to no log. */
export function refusal(status: keyof typeof REFUSALS, message: string): HTTPException {
  return new HTTPException(status, { message });
}
