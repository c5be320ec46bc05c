/** Stamps dots straight into pixels, since a canvas path for each of 50,000 misses the frame. */
import type { View } from './view.ts';

export interface Dots {
  /** x and y in turn. */
  readonly points: Float32Array;
  /** For each point, the index of its colour. */
  readonly groups: ArrayLike<number>;
  /** As the bytes of a pixel, read as one little-endian word. */
  readonly colours: Uint32Array;
  readonly background: number;
  readonly radius: number;
  /** These are drawn on top at a size of their own, and the others fade. */
  readonly chosen?: { readonly indices: ArrayLike<number>; readonly radius: number };
}

/** Of 256. Dots that pile up then show as denser. */
const OPACITY = 215;
const FADED = 30;

type Image = Pick<ImageData, 'data' | 'width' | 'height'>;

/** The pixels of a disc with a smooth edge: where each is from the centre, and how opaque. */
function stamp(
  radius: number,
  width: number,
  opacity: number,
): { offsets: Int32Array; alphas: Int32Array } {
  const [offsets, alphas]: number[][] = [[], []];
  const reach = Math.ceil(radius);
  for (let y = -reach; y <= reach; y++) {
    for (let x = -reach; x <= reach; x++) {
      const cover = Math.min(1, radius + 0.5 - Math.hypot(x, y));
      if (cover < 0.1) continue;
      offsets.push(y * width + x);
      alphas.push(Math.round(opacity * cover));
    }
  }
  return { offsets: Int32Array.from(offsets), alphas: Int32Array.from(alphas) };
}

/** A dot that would cross the edge is left out. The view and the radius are in the image's pixels. */
export function drawDots(image: Image, dots: Dots, view: View): void {
  const { chosen, background } = dots;
  new Uint32Array(image.data.buffer).fill(background);
  drawLayer(image, dots, view, chosen ? FADED : OPACITY);
  if (chosen) drawLayer(image, { ...dots, radius: chosen.radius }, view, OPACITY, chosen.indices);
}

function drawLayer(
  { data, width, height }: Image,
  { points, groups, colours, radius }: Dots,
  { scale, left, top }: View,
  opacity: number,
  only?: ArrayLike<number>,
): void {
  const pixels = new Uint32Array(data.buffer);
  const { offsets, alphas } = stamp(radius, width, opacity);
  const reach = Math.ceil(radius);
  for (let at = 0; at < (only ?? groups).length; at++) {
    const i = only ? only[at] : at;
    const x = Math.round(points[2 * i] * scale + left);
    const y = Math.round(points[2 * i + 1] * scale + top);
    if (!(x >= reach && y >= reach && x < width - reach && y < height - reach)) continue;
    const centre = y * width + x;
    const redBlue = colours[groups[i]] & 0xff00ff;
    const green = colours[groups[i]] & 0xff00;
    for (let j = 0; j < offsets.length; j++) {
      const under = pixels[centre + offsets[j]];
      const alpha = alphas[j];
      // Red and blue lie far enough apart in the word to be blended in one product.
      const outer = Math.imul(redBlue, alpha) + Math.imul(under & 0xff00ff, 256 - alpha);
      const inner = green * alpha + (under & 0xff00) * (256 - alpha);
      pixels[centre + offsets[j]] =
        0xff000000 | ((outer >>> 8) & 0xff00ff) | ((inner >>> 8) & 0xff00);
    }
  }
}

/** Any CSS colour, `light-dark()` and `var()` included, as it shows on this element now. */
export function resolveColour(element: HTMLElement, colour: string): number {
  element.style.color = colour;
  const [red, green, blue] = (getComputedStyle(element).color.match(/[\d.]+/g) ?? []).map(Number);
  return (0xff000000 | (blue << 16) | (green << 8) | red) >>> 0;
}
