/** A feature as the user writes it, and back. What the form does not show stays as it was. */
import {
  parsePack,
  type Feature,
  type FeatureClass,
  type Pack,
} from '../../tasks/features/pack.ts';
import { phraseKey } from '../../tasks/features/text/phrase-book.ts';

export interface Form {
  title: string;
  question: string;
  /** Like each class's phrases, a list with commas. */
  synonyms: string;
  kind: 'classes' | 'number';
  /** `was` is the name that a class had when the form opened. */
  classes: { name: string; phrases: string; was?: string }[];
  number: NonNullable<Feature['number']>;
}

export function formOf(feature?: Feature): Form {
  const blank = [0, 1].map(() => ({ name: '', phrases: [] }));
  const classes = feature?.classes.length ? feature.classes : blank;
  return {
    title: feature?.title ?? '',
    question: feature?.question ?? '',
    synonyms: feature?.synonyms.join(', ') ?? '',
    kind: feature?.classes.length === 0 ? 'number' : 'classes',
    classes: classes.map(({ name, phrases }) => ({ name, phrases: phrases.join(', '), was: name })),
    number: { ...(feature?.number ?? { unit: '%', min: 0, max: 100 }) },
  };
}

/** The pack with the form's feature in place of `old`, or at its end. */
export function packWith(pack: Pack, form: Form, old?: Feature): Pack {
  const title = form.title.trim();
  const feature = {
    ...old,
    name: old?.name ?? freeName(pack, title),
    title,
    question: form.question.trim() || `What is the ${title}?`,
    synonyms:
      old && form.synonyms.trim() ? listed(form.synonyms) : listed(`${title},${form.synonyms}`),
    ...(form.kind === 'number'
      ? { classes: [], number: form.number }
      : { classes: classesOf(form, old) }),
  };
  const features = old
    ? pack.features.map((own) => (own.name === old.name ? feature : own))
    : [...pack.features, feature];
  return parsePack({ ...pack, features }, 'the pack');
}

/** A renamed class keeps its hidden fields, and its old name, which reports and corrections still use. */
function classesOf(form: Form, old?: Feature): Partial<FeatureClass>[] {
  const rows = form.classes.filter(({ name, phrases }) => `${name}${phrases}`.trim() !== '');
  const names = rows.map(({ name }) => name.trim());
  const formerNames = rows.map(({ was }, i) => {
    const isNew = !old?.classes.some(({ name }) => name === names[i]);
    return isNew && was && !names.includes(was) ? was : names[i];
  });
  const wordings = rows.map(({ phrases }, i) => [names[i], ...listed(phrases)].map(phraseKey));
  return rows.map(({ phrases }, i) => {
    const former = formerNames[i];
    const { denied = '', ...kept } = old?.classes.find(({ name }) => name === former) ?? {};
    const isMoved = wordings.some((own, other) => other !== i && own.includes(phraseKey(former)));
    // Of two classes, "not" the more severe is the other.
    const opposite = names.length === 2 && i === 1 ? names[0] : undefined;
    return {
      ...kept,
      name: names[i],
      phrases: listed(former === names[i] || isMoved ? phrases : `${former},${phrases}`),
      denied: names.find((_, other) => formerNames[other] === denied) ?? opposite,
    };
  });
}

function listed(text: string): string[] {
  return [...new Set(text.split(/[,\n]/).map((part) => part.trim()))].filter(Boolean);
}

/** For its column in a download. */
function freeName({ features }: Pack, title: string): string {
  const words = title.toLowerCase().match(/[a-z\d]+/g) ?? [];
  const stem = words
    .join('_')
    .replace(/^(?![a-z])/, 'feature')
    .slice(0, 36);
  const isFree = (name: string): boolean =>
    name !== 'id' && features.every((own) => own.name !== name);
  let name = stem;
  for (let copy = 2; !isFree(name); copy++) name = `${stem}_${copy}`;
  return name;
}
