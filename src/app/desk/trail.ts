/** A line of notes and the user's place in it: those seen so far, or those that a filter found. */
export class Trail {
  /** One past the last note at the end. */
  index = 0;

  constructor(readonly positions: number[] = []) {}

  get current(): number | undefined {
    return this.positions[this.index];
  }

  /** @returns whether the note is in the line */
  seek(position: number): boolean {
    const index = this.positions.lastIndexOf(position);
    if (index >= 0) this.index = index;
    return index >= 0;
  }

  back(): void {
    this.index = Math.max(this.index - 1, 0);
  }

  /** Goes to the end, and adds the note there if there is one. */
  append(position: number | undefined): void {
    this.index = this.positions.length;
    if (position !== undefined) this.positions.push(position);
  }
}
