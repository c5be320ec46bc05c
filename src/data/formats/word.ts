/** The text of a Word file. Mammoth's own plain text drops soft breaks, table rows and tick boxes. */
import { strToU8 } from 'fflate';
import mammoth from 'mammoth';
import type { Warn } from '../table.ts';
import { superscript } from '../words.ts';
import { linkedParts, linksPath, partText, tagsOf } from './office-parts.ts';
import { parsing } from './signature.ts';
import { OFFICE_PARTS, storedZip, type Entries, type Zip } from './zip.ts';

/** A node of the tree that mammoth hands to `transformDocument`. */
interface Element {
  type: string;
  children?: Element[];
  value?: string;
  checked?: boolean;
  verticalAlignment?: string;
  /** Of a paragraph in a list. */
  numbering?: object | null;
}

interface Root extends Element {
  notes: { resolve(reference: Element): { body: Element[] } | null };
}

const BODY = /^word\/document\d*\.xml$/;
const UNREAD = /<(w:altChunk|m:oMath|o:OLEObject)\b/;
const STRUCK_OR_HIDDEN = /<w:(d?strike|vanish)( w:val="(1|true|on)")? ?\/>/;
/** Unlike a paragraph's mark, which Word may hide too, a run has text after its properties. */
const RUN_PROPERTIES = /<w:rPr>(?:<(?!\/?w:rPr>)[^<]*)*<\/w:rPr>(?=\s*<w:t[ >])/g;

export function wordText(name: string, zip: Zip, warn: Warn): Promise<string> {
  return parsing(name, 'a Word file', async () => {
    const parts = await zip.unpack(OFFICE_PARTS);
    const path = Object.keys(parts).find((each) => BODY.test(each)) ?? '';
    const body = partText(parts, path);
    if (UNREAD.test(body)) {
      warn(`${name} holds an equation or an embedded file, whose text was not read.`);
    }
    if (body.match(RUN_PROPERTIES)?.some((run) => STRUCK_OR_HIDDEN.test(run))) {
      warn(`${name} has struck-through or hidden text, which was read like the rest.`);
    }
    const margins = async (kind: 'header' | 'footer'): Promise<string[]> => {
      const paths = shownMargins(parts, path, kind);
      const texts = await Promise.all(paths.map((each) => marginText(parts, each)));
      return [...new Set(texts)];
    };
    const text = await documentText({ ...parts, [path]: simplified(body) });
    return [...(await margins('header')), text, ...(await margins('footer'))]
      .filter(Boolean)
      .join('\n\n');
  });
}

/** Word keeps the headers of first and even pages after they are turned off. */
function shownMargins(parts: Entries, path: string, kind: 'header' | 'footer'): string[] {
  const isOn = (xml: string, setting: string): boolean =>
    tagsOf(xml, setting).some((tag) => !/^(0|false|off)$/.test(tag['w:val']));
  const even = isOn(partText(parts, 'word/settings.xml'), 'w:evenAndOddHeaders');
  const links = linkedParts(parts, path);
  return (partText(parts, path).match(/<w:sectPr\b.*?<\/w:sectPr>/gs) ?? []).flatMap((section) =>
    ['default', isOn(section, 'w:titlePg') && 'first', even && 'even'].flatMap((type) =>
      tagsOf(section, `w:${kind}Reference`)
        .filter((tag) => tag['w:type'] === type)
        .flatMap((tag) => links.get(tag['r:id']) ?? []),
    ),
  );
}

/** Mammoth reads only a document's body, so a header or a footer is dressed as one. */
async function marginText(parts: Entries, path: string): Promise<string> {
  const xml = partText(parts, path);
  if (!/<w:t[ >]/.test(xml)) return '';
  const links = parts[linksPath(path)];
  const text = await documentText({
    'word/document.xml': simplified(
      xml.replace(/<w:(hdr|ftr)\b[^>]*>/, '$&<w:body>').replace(/<\/w:(hdr|ftr)>/, '</w:body>$&'),
    ),
    ...(links && { [linksPath('word/document.xml')]: links }),
  });
  return text.trim();
}

/** Respells what mammoth would drop: merged fields, drop-down answers, and rare breaks and tabs. */
function simplified(xml: string): Uint8Array {
  return strToU8(
    xml
      .replace(/<(\/?)w:(fldSimple|dir|bdo)\b/g, '<$1w:smartTag')
      .replace(/<(\/?)w:cr\b/g, '<$1w:br')
      .replace(/<(\/?)w:ptab\b/g, '<$1w:tab')
      .replace(/<w:ddList>(.*?)<\/w:ddList>.*?<\/w:fldChar>/gs, (field, list: string) => {
        const [chosen] = [...tagsOf(list, 'w:result'), ...tagsOf(list, 'w:default')];
        const entries = [...list.matchAll(/<w:listEntry w:val="([^"]*)"/g)];
        return `${field}<w:t>${entries[Number(chosen?.['w:val'] ?? 0)]?.[1] ?? ''}</w:t>`;
      }),
  );
}

async function documentText(parts: Entries): Promise<string> {
  const bytes = storedZip(parts);
  let text = '';
  const transformDocument = (root: Root): Root => {
    text = textOf(root, root).trimEnd();
    return { ...root, children: [] };
  };
  // Mammoth's build for Node looks for one key and its build for browsers for the other.
  const input = { arrayBuffer: bytes, buffer: bytes };
  await mammoth.convertToHtml(input, { transformDocument, includeEmbeddedStyleMap: false });
  return text;
}

function textOf(element: Element, root: Root): string {
  const parts = (children = element.children ?? []): string[] =>
    children.map((child) => textOf(child, root));
  const oneLine = (lines: string[]): string => lines.join('').trim().replace(/\n+/g, ' ');
  switch (element.type) {
    case 'text':
      // Mammoth's characters for the Wingdings boxes are ones that few fonts or vocabularies hold.
      return (
        (element.value ?? '')
          .replace(/[🗹🗷]/gu, '☒')
          .replace(/[🞎🞏]/gu, '☐')
          // A soft hyphen is not seen, and one that does not break looks like any other.
          .replaceAll('\u00ad', '')
          .replaceAll('\u2011', '-')
      );
    case 'run': {
      const text = parts().join('');
      return element.verticalAlignment === 'superscript' ? superscript(text) : text;
    }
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
