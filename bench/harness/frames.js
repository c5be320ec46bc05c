/**
 * Sends a canvas one event a frame, and sums up the milliseconds between frames.
 * @param {import('@playwright/test').Locator} canvas
 * @param {({ type: string, x?: number, y?: number } & Record<string, unknown>)[]} events
 *   Their places are in shares of the canvas's sides.
 * @param {number} drawings It fails if the canvas is drawn fewer times than this.
 */
export async function timeFrames(canvas, events, drawings) {
  const { times, drawn } = await canvas.evaluate(async (element, events) => {
    const context = /** @type {HTMLCanvasElement} */ (element).getContext('2d');
    if (!context) throw new Error('The map has no context.');
    const put = CanvasRenderingContext2D.prototype.putImageData.bind(context);
    let drawn = 0;
    context.putImageData = (/** @type {ImageData} */ image) => {
      drawn++;
      put(image, 0, 0);
    };
    const { left, top, width, height } = element.getBoundingClientRect();
    const times = [];
    for (const { type, x = 0.5, y = 0.5, ...rest } of events) {
      const Kind = { keydown: KeyboardEvent, wheel: WheelEvent }[type] ?? PointerEvent;
      const place = { clientX: left + x * width, clientY: top + y * height, pointerId: 1 };
      element.dispatchEvent(new Kind(type, { bubbles: true, ...place, ...rest }));
      times.push(await new Promise(requestAnimationFrame));
      // An event within the frame would cancel its drawing.
      await new Promise((resolve) => setTimeout(resolve));
    }
    return { times, drawn };
  }, events);
  if (drawn < drawings) throw new Error(`Only ${drawn} of ${drawings} frames were drawn.`);
  const gaps = times.slice(1).map((time, i) => time - times[i]);
  gaps.sort((a, b) => a - b);
  const at = (/** @type {number} */ share) =>
    +gaps[Math.round(share * (gaps.length - 1))].toFixed(1);
  return { median: at(0.5), p95: at(0.95), longest: at(1) };
}
