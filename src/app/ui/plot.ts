/** The parts of Plot that charts use. It is large, so this is loaded only when one is drawn. */
export { areaY, dot, line, plot, ruleX } from '@observablehq/plot';
