/** Words that samples hold only in their notes, so that no message should have them. */
export const SECRET = 'by a quokka';

export const PASSPHRASE = 'caf\u00e9 au lait';
