import type { RunRequest } from '../../store/records.ts';
import type { TrainingNotes } from '../project/notes-service.ts';

/** The user's options, with those that the project itself settles. */
export function requestOf(
  { splitColumn, mask, options: settled, ...notes }: TrainingNotes,
  options: Record<string, unknown>,
): RunRequest {
  return { ...notes, options: { ...options, ...settled, splitColumn, ...(mask && { mask }) } };
}

/** As it is stored. The project has the texts already. */
export function withoutTexts(request: RunRequest): RunRequest {
  return { ...request, documents: request.documents.map((each) => ({ ...each, text: '' })) };
}
