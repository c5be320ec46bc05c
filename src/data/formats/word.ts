/** The text of a Word file. Mammoth's own plain text drops soft breaks, table rows and tick boxes. */
import mammoth from 'mammoth';
import { parsing } from './signature.ts';
import { OFFICE_PARTS, storedZip, type Zip } from './zip.ts';

/** A node of the tree that mammoth hands to `transformDocument`. */
interface Element {
  type: string;
  children?: Element[];
  value?: string;
  checked?: boolean;
  /** Of a paragraph in a list. */
  numbering?: object | null;
}

interface Root extends Element {
  notes: { resolve(reference: Element): { body: Element[] } | null };
}

export function wordText(name: string, zip: Zip): Promise<string> {
  return parsing(name, 'a Word file', async () => {
    const bytes = storedZip(await zip.unpack(OFFICE_PARTS));
    let text = '';
    const transformDocument = (root: Root): Root => {
      text = textOf(root, root).trimEnd();
      return { ...root, children: [] };
    };
    // Mammoth's build for Node looks for one key and its build for browsers for the other.
    const input = { arrayBuffer: bytes, buffer: bytes };
    await mammoth.convertToHtml(input, { transformDocument, includeEmbeddedStyleMap: false });
    return text;
  });
}

function textOf(element: Element, root: Root): string {
  const parts = (children = element.children ?? []): string[] =>
    children.map((child) => textOf(child, root));
  const oneLine = (lines: string[]): string => lines.join('').trim().replace(/\n+/g, ' ');
  switch (element.type) {
    case 'text':
      return element.value ?? '';
    case 'tab':
      return '\t';
    case 'break':
      return '\n';
    case 'checkbox':
      return element.checked ? '☒' : '☐';
    case 'paragraph':
      return `${element.numbering ? '- ' : ''}${parts().join('')}\n`;
    case 'tableCell':
      return oneLine(parts());
    case 'tableRow':
      return `${parts().join('\t')}\n`;
    case 'noteReference':
      return ` [${oneLine(parts(root.notes.resolve(element)?.body))}]`;
    default:
      return parts().join('');
  }
}
