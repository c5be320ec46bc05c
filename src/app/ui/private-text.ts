/** For a field that takes a note: it keeps the browser from storing the text or sending it away. */
export const PRIVATE_TEXT = { spellcheck: 'false', autocomplete: 'off', translate: 'no' } as const;
