/** A feature as the user writes it, and back. What the form does not show stays as it was. */
import { parsePack, type Feature, type Pack } from '../../tasks/features/pack.ts';

export interface Form {
  title: string;
  question: string;
  /** Like each class's phrases, a list with commas. */
  synonyms: string;
  kind: 'classes' | 'number';
  classes: { name: string; phrases: string }[];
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
    classes: classes.map(({ name, phrases }) => ({ name, phrases: phrases.join(', ') })),
    number: { ...(feature?.number ?? { unit: '%', min: 0, max: 100 }) },
  };
}

/** The pack with the form's feature in place of `old`, or at its end. */
export function packWith(pack: Pack, form: Form, old?: Feature): Pack {
  const title = form.title.trim();
  const rows = form.classes.filter(({ name, phrases }) => `${name}${phrases}`.trim() !== '');
  const names = rows.map(({ name }) => name.trim());
  const classes = rows.map(({ phrases }, i) => {
    const { denied, ...kept } = old?.classes.find(({ name }) => name === names[i]) ?? {};
    // Of two classes, "not" the more severe is the other.
    const opposite = names.length === 2 && i === 1 ? names[0] : undefined;
    return {
      ...kept,
      name: names[i],
      phrases: listed(phrases),
      denied: names.find((name) => name === denied) ?? opposite,
    };
  });
  const feature = {
    ...old,
    name: old?.name ?? freeName(pack, title),
    title,
    question: form.question.trim() || `What is the ${title}?`,
    synonyms:
      old && form.synonyms.trim() ? listed(form.synonyms) : listed(`${title},${form.synonyms}`),
    ...(form.kind === 'number' ? { classes: [], number: form.number } : { classes }),
  };
  const features = old
    ? pack.features.map((own) => (own.name === old.name ? feature : own))
    : [...pack.features, feature];
  return parsePack({ ...pack, features }, 'the pack');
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
