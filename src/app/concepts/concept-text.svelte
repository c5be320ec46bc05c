<!-- @component A note with its concepts in place. Words and the line's shape say how each is meant. -->
<script lang="ts">
  import { describeContext, isAffirmed, type Context } from '../../context/flags.ts';
  import type { Range, Span } from '../../data/annotations/types.ts';
  import MarkedText from '../ui/marked-text.svelte';
  import type { Mark } from '../ui/marks.ts';

  interface Props {
    text: string;
    spans: readonly (Span & Partial<Context>)[];
    /** The order that gives each type its colour. */
    labels: readonly string[];
    selection?: Range;
  }

  const { text, spans, labels, selection }: Props = $props();
  const marks = $derived(
    spans.map((span): Mark => ({
      ...span,
      remark: describeContext(span).join(', '),
      detail: [span.term, span.code].filter(Boolean).join(' · '),
      line: span.negated ? 'struck' : isAffirmed(span) ? undefined : 'dashed',
    })),
  );
</script>

<MarkedText {text} {marks} {labels} {selection} />
