<!-- @component Has the model take its codes and its cues from the project. -->
<script lang="ts">
  import { callProject } from '../../connection.ts';
  import { describeError } from '../../job.svelte.ts';
  import { isUseOnly } from '../../kit/mode.ts';
  import type { RunProps } from '../../tasks/views.ts';
  import Notice from '../../ui/notice.svelte';
  import { asking } from '../../use/asking.svelte.ts';

  const { run }: RunProps<'concepts'> = $props();
  const given = $derived(asking.prepare(give(run)));

  async function give(to: typeof run): Promise<void> {
    // A kit's model comes with its own.
    if (isUseOnly) return;
    const { changes, identity } = await callProject(({ conceptModel }) => conceptModel.files());
    asking.change(to, changes, identity);
  }
</script>

{#await given catch error}
  <Notice kind="error">
    The project’s lexicons and cues could not be read, so they are not used. {describeError(error)}
  </Notice>
{/await}
