<!-- @component Each group's name on the map, so that colour is never the only sign. -->
<script lang="ts">
  import type { Point } from '../ui/point-map/view.ts';
  import { isLeftOver } from './colours.ts';
  import type { Colouring } from './explore-service.ts';
  import { heartsOf } from './hearts.ts';

  const LETTER = { width: 7, height: 17 };
  const LONGEST = 28;

  interface Props {
    points: Float32Array;
    colouring: Colouring;
    place: (point: Point) => Point;
  }

  const { points, colouring, place }: Props = $props();
  const names = $derived(
    heartsOf(points, colouring.groups, colouring.names.length)
      .map((heart, group) => ({ heart, group, name: colouring.names[group] }))
      .filter(({ name }) => !isLeftOver(name))
      .map((own) => ({
        ...own,
        name: own.name.replace(RegExp(`(?<=^.{${LONGEST}}).+`, 'su'), '…'),
      }))
      .sort((a, b) => colouring.sizes[b.group] - colouring.sizes[a.group]),
  );
  /** Of two that would overlap, the smaller group's waits for a closer view. */
  const shown = $derived.by(() => {
    const kept: { group: number; name: string; x: number; y: number }[] = [];
    for (const { heart, group, name } of names) {
      const [x, y] = place(heart);
      const overlaps = kept.some(
        (other) =>
          Math.abs(other.y - y) < LETTER.height &&
          Math.abs(other.x - x) < (LETTER.width * (name.length + other.name.length)) / 2,
      );
      if (!overlaps) kept.push({ group, name, x, y });
    }
    return kept;
  });
</script>

{#each shown as { group, name, x, y } (group)}<text {x} {y} text-anchor="middle">
    {name}
  </text>{/each}
