/** For a field that may take a note, a name or a label: it keeps the browser from storing the text or sending it away. */
export const PRIVATE_TEXT = { spellcheck: 'false', autocomplete: 'off', translate: 'no' } as const;
