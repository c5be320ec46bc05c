const PART = String.raw`\w(?:[\w.-]{0,94}\w)?`;
const NAME = new RegExp(`^(?:${PART}/)?${PART}$`);

/** By the Hub's own rules, which also make a name safe in a path or a URL. */
export function isHubName(name: string): boolean {
  return NAME.test(name) && !name.includes('--') && !name.includes('..');
}
