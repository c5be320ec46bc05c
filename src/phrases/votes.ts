/** Several encoders' labels for one phrase. An encoder with no near enough neighbour abstains. */
export type Votes = readonly (string | undefined)[];

/** The label that more than half of all the encoders give. */
export function majorityOf(votes: Votes): string | undefined {
  return votes.find((label) => votes.filter((each) => each === label).length > votes.length / 2);
}

/** One column of an UpSet plot: the phrases that exactly these encoders give a label. */
export interface Overlap {
  /** Indices of encoders. */
  readonly voters: readonly number[];
  readonly phrases: number;
  /** Those on whose label the voters agree. */
  readonly agreed: number;
}

/** The largest first. */
export function overlapsOf(ballots: readonly Votes[]): Overlap[] {
  const overlaps = new Map<string, Overlap>();
  for (const votes of ballots) {
    const voters = [...votes.keys()].filter((i) => votes[i] !== undefined);
    if (voters.length === 0) continue;
    const { phrases = 0, agreed = 0 } = overlaps.get(voters.join()) ?? {};
    const agrees = voters.every((i) => votes[i] === votes[voters[0]]);
    overlaps.set(voters.join(), { voters, phrases: phrases + 1, agreed: agreed + Number(agrees) });
  }
  return [...overlaps.values()].sort((a, b) => b.phrases - a.phrases);
}
