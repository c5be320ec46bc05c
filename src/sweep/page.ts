/** A sweep as one page that needs no other file, script or network. */
import { element, Markup } from './markup.ts';
import { legendOf, plotsOf } from './plots.ts';
import type { Sweep } from './record.ts';
import {
  describeFailures,
  describeProgress,
  describeWinner,
  standingsTable,
  tableNotes,
} from './table.ts';

const HEAD = new Markup(`<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
:root { color-scheme: light dark; font: 15px/1.5 system-ui, sans-serif }
main { max-width: 76rem; margin: auto; padding: 0 1rem }
.plots { display: grid; grid-template-columns: repeat(auto-fill, minmax(20rem, 1fr)); gap: 1rem }
.legend span { margin-right: 1.2rem; white-space: nowrap }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { padding: 0.35rem 1rem 0.35rem 0; border-bottom: 1px solid #8884; text-align: left }
</style>`);

export function sweepPage(sweep: Sweep): string {
  const title = `A Bedside sweep: ${sweep.task}`;
  const [titles, ...rows] = standingsTable(sweep);
  const row = (tag: string, cells: string[]): Markup =>
    element('tr', {}, ...cells.map((cell) => element(tag, {}, cell)));
  const legend = legendOf(sweep).map(({ title, svg }) => element('span', {}, svg, ` ${title}`));
  const notes = [...tableNotes(sweep), ...describeFailures(sweep)];
  const main = element(
    'main',
    {},
    element('h1', {}, title),
    element('p', {}, `${describeProgress(sweep)}. `, describeWinner(sweep)),
    element('p', { class: 'legend' }, ...legend),
    element('div', { class: 'plots' }, ...plotsOf(sweep).map(({ svg }) => svg)),
    element('table', {}, row('th', titles), ...rows.map((cells) => row('td', cells))),
    element('ul', {}, ...notes.map((note) => element('li', {}, note))),
  );
  const head = element('head', {}, HEAD, element('title', {}, title));
  return `<!doctype html>\n${element('html', { lang: 'en' }, head, element('body', {}, main)).text}\n`;
}
