/**
 * A mistake that the user can put right. Its message is one sentence naming the file, the place
 * and the remedy, and never quotes a note.
 */
export class UserError extends Error {
  override readonly name = 'UserError';
}

/** Goes by name, because an error loses its class when it crosses from a worker. */
export function isUserError(error: unknown): error is UserError {
  return error instanceof Error && error.name === 'UserError';
}
