/**
 * A mistake that the user can put right. Its message is one sentence naming the file, the place
 * and the remedy, and never quotes a note.
 */
export class UserError extends Error {
  override readonly name = 'UserError';
}

/** A fault in the notes as a whole, found by code that cannot know which file they came from. */
export class NotesError extends UserError {
  readonly #word: (inFile: string) => string;

  /** @param word Is given nothing, or words such as ` in notes.csv` to put after "the notes". */
  constructor(word: (inFile: string) => string) {
    super(word(''));
    this.#word = word;
  }

  inFile(name: string): UserError {
    return new UserError(this.#word(` in ${name}`), { cause: this });
  }
}

/** Goes by name, because an error loses its class when it crosses from a worker. */
export function isUserError(error: unknown): error is UserError {
  return error instanceof Error && error.name === 'UserError';
}

/** Its type and stack, without the message, which might quote a note. */
export function traceOf({ name, message, stack = '' }: Error): string[] {
  const frames = stack.replace(message, '').match(/(?<=^ {4})at .*/gm) ?? [];
  return [name, ...frames];
}
