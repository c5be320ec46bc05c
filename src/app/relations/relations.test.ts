import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { CodePoints } from '../../data/annotations/offsets.ts';
import type { Document } from '../../data/document.ts';
import { Random } from '../../random.ts';
import { MemoryShelf } from '../../store/shelf.ts';
import { graphOf } from '../../tasks/relations/graph.ts';
import { Session } from '../label/session.ts';
import { fromJson, toJson } from '../project/file/records.ts';
import { OpenProject, putNotes } from '../project/open-project.ts';
import { INFO } from '../project/testing/projects.ts';
import { toParts } from '../ui/marks.ts';
import { AnswersService } from '../use/answers-service.ts';
import { Jobs } from '../worker/jobs.ts';
import { historiesAsJsonLines } from './demo.ts';
import { layOut } from './drawing/layout.ts';
import { meet, TAG_HEIGHT } from './drawing/tags.ts';
import type { GraphEdit } from './editor/edits.ts';
import { countFaults, overlay } from './results/overlay.ts';

const histories = (source: string): Document[] =>
  historiesAsJsonLines(source)
    .split('\n')
    .map((line) => JSON.parse(line));

async function open(...documents: Document[]) {
  const shelf = new MemoryShelf();
  await shelf.write(
    putNotes(
      documents.map((each) => ({ ...each, test: false })),
      0,
    ),
  );
  const project = new OpenProject(INFO, shelf);
  const session = await Session.open(project);
  await session.act({ type: 'mode', mode: 'spans' });
  await session.act({ type: 'open', position: 0 });
  const edit = async (made: GraphEdit) =>
    (await session.act({ type: 'edit', edit: { type: 'graph', edit: made } })).note!;
  return { shelf, project, session, edit };
}

test('any spans and links are all drawn, with no text lost and no tag or label over another', () => {
  const random = new Random(1);
  const below = (n: number) => random.bits() % n;
  const pieces = ['smokes ', 'a ', '🚬 ', '\n', '\r\n', '\t', '吸烟'.repeat(12), 'é, ', '   '];
  const ruler = (size: number) => (text: string) => size * [...text].length;
  for (let trial = 0; trial < 150; trial++) {
    const text = Array.from({ length: 5 + below(40) }, () => pieces[below(pieces.length)]).join('');
    const points = new CodePoints(text);
    const spans = Array.from({ length: 2 + below(8) }, () => {
      const start = below(points.length);
      const end = Math.min(points.length, start + 1 + below(30));
      return { start, end, label: 'Type'.repeat(1 + below(3)) };
    });
    const links = spans.map((_, from) => ({ from, to: below(spans.length), label: 'role' }));
    const sheet = { width: 400 + below(400), large: ruler(9), small: ruler(6) };
    const lines = layOut(toParts(text)[0], points, { spans, links }, sheet);

    expect(lines.map((line) => line.text).join('')).toBe(text.replace(/\s/g, ' '));
    const arcs = lines.flatMap((line) => line.arcs);
    links.forEach((link, index) => {
      const own = arcs.filter((arc) => arc.link === index);
      for (const end of ['from', 'to'] as const) {
        const tags = own.map((arc) => arc[end]).filter((tag) => typeof tag !== 'string');
        expect(tags.map(({ span }) => span)).toEqual([link[end]]);
      }
    });
    for (const line of lines) {
      const boxes = [
        ...line.tags.map((tag) => ({ ...tag, bottom: tag.top - TAG_HEIGHT })),
        ...line.arcs.map(({ label, level }) => ({ ...label, bottom: level, top: level + 13 })),
      ];
      const clashes = boxes.filter(
        (a) =>
          !(a.left >= 0 && a.right <= sheet.width + 1e-6 && a.top <= line.height) ||
          boxes.some((b) => a !== b && meet(a, b) && a.bottom < b.top && b.bottom < a.top),
      );
      expect(clashes).toEqual([]);
      expect(sheet.large(line.text)).toBeLessThanOrEqual(sheet.width);
    }
  }
});

test('a trigger that is changed to an argument’s type keeps its links, and makes no trigger of that type', async () => {
  const spans = [
    { start: 0, end: 2, label: 'Status' },
    { start: 3, end: 7, label: 'Alcohol' },
    { start: 8, end: 12, label: 'Alcohol' },
  ];
  const state = { role: 'State', span: 0 };
  const { edit } = await open({
    ...{ id: 'a', text: 'No more beer', spans },
    events: [
      { trigger: 1, label: 'Alcohol', arguments: [state], attributes: { Who: 'son' }, code: 'X' },
      { trigger: 2, label: 'Alcohol', arguments: [state, { role: 'With', span: 1, event: 0 }] },
    ],
    relations: [{ from: 1, to: 2, label: 'near', fromEvent: 0, toEvent: 1 }],
  });
  const note = await edit({ type: 'retype', span: 1, name: 'Status' });
  expect(note.spans![1]).toEqual({
    ...spans[1],
    label: 'Status',
    attributes: { Who: 'son' },
    code: 'X',
  });
  expect(note.events).toEqual([
    { trigger: 2, label: 'Alcohol', arguments: [state, { role: 'With', span: 1 }] },
  ]);
  expect(note.relations).toEqual([
    { from: 1, to: 2, label: 'near', toEvent: 0 },
    { from: 1, to: 0, label: 'State' },
  ]);
  const renamed = await edit({ type: 'retype', span: 2, name: 'Drink' });
  expect(renamed.events).toMatchObject([{ trigger: 2, label: 'Drink' }]);
});

test('edits leave the rest of imported events whole, in the store and in a project file', async () => {
  const note: Document = {
    ...{ id: 'a', text: 'Nonsmoker, no beer or gin' },
    spans: [
      { start: 0, end: 9, label: 'Tobacco', comment: 'seen' },
      {
        start: 14,
        end: 25,
        label: 'Alcohol',
        fragments: [
          { start: 14, end: 18 },
          { start: 22, end: 25 },
        ],
      },
      { start: 11, end: 13, label: 'Status', attributes: { Value: 'none', Sure: true } },
    ],
    events: [
      { trigger: 0, label: 'Tobacco', arguments: [], attributes: { Who: 'patient' } },
      { trigger: 1, label: 'Alcohol', arguments: [{ role: 'State', span: 2 }], code: 'X:1' },
    ],
    relations: [{ from: 0, to: 1, label: 'with', fromEvent: 0, toEvent: 1, roles: ['A', 'B'] }],
    groups: [{ label: 'Same', members: [{ span: 0 }, { span: 1 }] }],
  };
  const { shelf, session, edit } = await open(note);
  await edit({ type: 'add', range: { start: 0, end: 9 }, name: 'Status' });
  await edit({ type: 'value', span: 3, name: 'Value', value: 'none' });
  await edit({ type: 'value', span: 0, name: 'Who', value: 'father' });
  // Drawn from the argument, a link is turned round.
  await edit({ type: 'link', from: 3, to: 0 });
  await expect(edit({ type: 'link', from: 0, to: 3 })).rejects.toThrow('linked already');
  await edit({ type: 'relabel', link: 0, label: 'State' });
  await edit({ type: 'relabel', link: 2, label: 'besides' });
  await edit({ type: 'relabel', link: 1 });

  const [[key, value]] = await shelf.all('markings');
  const filed = fromJson(JSON.parse(await toJson({ kind: 'markings', key, value })));
  expect(filed.value).toEqual({
    spans: [...note.spans!, { start: 0, end: 9, label: 'Status', attributes: { Value: 'none' } }],
    events: [
      {
        ...note.events![0],
        arguments: [{ role: 'State', span: 3 }],
        attributes: { Who: 'father' },
      },
      { ...note.events![1], arguments: [] },
    ],
    relations: [{ ...note.relations![0], label: 'besides' }],
    groups: note.groups,
  });
  for (let i = 0; i < 7; i++) await session.act({ type: 'undo' });
  expect((await new OpenProject(INFO, shelf).notes())[0]).toMatchObject(note);
});

test('a marked pair’s label follows its link, and another pair of its sentence is another note', async () => {
  const drug = (start: number) => ({ start, end: start + 1, label: 'drug' });
  const relations = [{ from: 0, to: 1, label: 'none' }];
  const pair = { id: 'a', text: 'A, B, C', spans: [drug(0), drug(3)], relations, label: 'none' };
  const { project, edit } = await open(pair);
  expect((await edit({ type: 'relabel', link: 0, label: 'effect' })).label).toBe('effect');

  const answers = new AnswersService(() => project, new Jobs());
  const table = 'text,e1_start,e1_end,e2_start,e2_end\n"A, B, C",0,1,6,7\n';
  await answers.addFiles({ name: 'pairs.csv', blob: new Blob([table]) }, {}, () => {});
  const spans = answers
    .pending('run', 0)[0]
    .spans!.map((span) => ({ ...span, text: '', score: 1 }));
  answers.record('run', 'relations', [
    { id: '0', spans, relations: [{ ...relations[0], label: 'advice', score: 0.6 }] },
  ]);
  expect(await answers.handOver('run', 0)).toBe(1);
  expect((await project.notes()).map(({ label }) => label)).toEqual(['effect', 'advice']);
});

test('a wrong value is one missed link and one wrong one', () => {
  const [truth, found] = histories(
    '[Quit|past T] [smoking|Tobacco] [today|Quit T]\n[Quit|none T] [smoking|Tobacco] [today|Quit T]',
  ).map(graphOf);
  const graph = overlay(truth, found, 'events');
  expect(graph.spans.map(({ fault }) => fault)).toEqual(['missed', undefined, undefined, 'wrong']);
  expect(countFaults(graph)).toEqual({ missed: 1, wrong: 1 });
});

test('every argument in the demo has its trigger, and every trigger one status', () => {
  const notes = histories(readFileSync('public/demo/relations/histories.txt', 'utf8'));
  expect(notes.filter(({ spans }) => spans)).toHaveLength(80);
  for (const { text, relations = [], events = [] } of notes) {
    expect(text).not.toMatch(/[[\]|]/);
    expect(relations, text).toEqual([]);
    for (const event of events) {
      expect(
        event.arguments.filter(({ role }) => role === 'Status'),
        text,
      ).toHaveLength(1);
    }
  }
});
