/**
 * A spreadsheet runs a cell that starts with one of these signs, unless an apostrophe comes first.
 * Cells that already have apostrophes there gain one too, so that reading undoes writing exactly.
 */
const FORMULA_LIKE = /^'*[=+\-@\t\r]/;

export function guardFormula(cell: string): string {
  return FORMULA_LIKE.test(cell) ? `'${cell}` : cell;
}

/** Also unwraps `="007"`, by which exports keep leading zeros from a spreadsheet. */
export function unguardFormula(cell: string): string {
  if (cell[0] === '=') return /^="([^"]*)"$/.exec(cell)?.[1] ?? cell;
  return cell[0] === "'" && FORMULA_LIKE.test(cell) ? cell.slice(1) : cell;
}
