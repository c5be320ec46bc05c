/** The screen lives in the address's fragment, so Back, Forward and reload keep the place. */
export const STEPS = ['Data', 'Train', 'Results', 'Use'] as const;
const SCREENS = [...STEPS, 'Computer'] as const;

export type Screen = (typeof SCREENS)[number];

export function link(screen: Screen): string {
  return `#${screen.toLowerCase()}`;
}

function fromAddress(): Screen {
  return SCREENS.find((screen) => link(screen) === location.hash) ?? 'Data';
}

export const route = $state({ screen: fromAddress() });

addEventListener('hashchange', () => (route.screen = fromAddress()));

export function go(screen: Screen): void {
  location.hash = link(screen);
}
