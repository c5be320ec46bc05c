/** SVG and HTML as text, built so that a name from the user can only ever be text. */

export class Markup {
  constructor(readonly text: string) {}
}

type Child = Markup | string | false | undefined;

export function element(
  tag: string,
  attributes: Record<string, string | number> = {},
  ...children: Child[]
): Markup {
  const pairs = Object.entries(attributes).map(([name, value]) => {
    const text = typeof value === 'number' ? String(Math.round(100 * value) / 100) : value;
    return ` ${name}="${escape(text)}"`;
  });
  const inside = children.map((child) =>
    child instanceof Markup ? child.text : escape(child || ''),
  );
  return new Markup(`<${tag}${pairs.join('')}>${inside.join('')}</${tag}>`);
}

function escape(text: string): string {
  return text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}
