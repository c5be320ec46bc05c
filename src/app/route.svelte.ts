/**
 * The place lives in the address's fragment, as in `#label/12?project=ID`, so Back, Forward and
 * reload keep it, and each tab has a project of its own.
 */
const STEPS = [
  'Data',
  'Explore',
  'Label',
  'Adapt',
  'Concepts',
  'Train',
  'Results',
  'Use',
  'Triage',
  'Features',
  'Share',
] as const;
/** These make a project, so their addresses never name one. */
const MAKERS = ['Demo', 'Import'] as const;
/** These are the same with any project or none. */
const APART = ['Start', 'Models', 'Computer', 'Plan'] as const;
const SCREENS = [...APART, ...STEPS, ...MAKERS] as const;

export type Screen = (typeof SCREENS)[number];

export interface Place {
  screen: Screen;
  /** What follows the screen's name, for that screen to read. */
  rest: string;
  project?: string;
}

export function address({
  screen,
  rest = '',
  project,
}: Partial<Place> & { screen: Screen }): string {
  return `#${screen.toLowerCase()}${rest && `/${rest}`}${project ? `?project=${project}` : ''}`;
}

export function placeInAddress(): Place {
  const [path, project] = location.hash.slice(1).split('?project=');
  const [name, ...rest] = path.split('/');
  const screen = SCREENS.find((each) => each.toLowerCase() === name) ?? 'Start';
  return { screen, rest: rest.join('/'), project };
}

/** Whether it works on the notes of the open project. */
export function usesNotes(screen: Screen): boolean {
  return screen !== 'Data' && STEPS.some((each) => each === screen);
}

export function isMaker(screen: Screen): boolean {
  return MAKERS.some((each) => each === screen);
}

export function isApart(screen: Screen): boolean {
  return APART.some((each) => each === screen);
}

/** What is shown. `start/project.svelte.ts` moves it, once the place's project is open. */
export const route: Place = $state({ screen: 'Start', rest: '' });

/** The address of a screen of the open project. */
export function link(screen: Screen, rest: string | number = ''): string {
  return address({ screen, rest: String(rest), project: route.project });
}

export function go(screen: Screen, rest: string | number = ''): void {
  location.hash = link(screen, rest);
}

/** Like `go`, but in place of the present entry in the history. */
export function redirect(screen: Screen, rest: string | number = ''): void {
  history.replaceState(null, '', link(screen, rest));
  Object.assign(route, placeInAddress());
}
