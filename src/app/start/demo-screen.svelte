<script lang="ts">
  import { onMount } from 'svelte';
  import { Job } from '../job.svelte.ts';
  import { runs } from '../results/runs.svelte.ts';
  import { redirect, route } from '../route.svelte.ts';
  import JobStatus from '../ui/job-status.svelte';
  import ScreenTitle from '../ui/screen-title.svelte';
  import { asking } from '../use/asking.svelte.ts';
  import { addDemoModel, DEMO_NOTE, openDemo } from './demo.ts';
  import { project } from './project.svelte.ts';

  const [opening, modelling] = [new Job('project'), new Job()];

  async function open(): Promise<void> {
    if (!project.current) await opening.run(openDemo);
    if (project.current && !runs.current) await modelling.run(addDemoModel);
    if (route.screen !== 'Demo') return redirect(route.screen, route.rest);
    if (opening.error || modelling.error) return;
    if (!runs.current) return redirect(project.current ? 'Data' : 'Start');
    asking.text = DEMO_NOTE;
    redirect('Use');
    await asking.ask(runs.current);
  }

  onMount(() => void open());
</script>

<ScreenTitle title="Opening the demo" lead="Fictional referrals to five hospital teams." />
<JobStatus job={opening} retry={open} />
<JobStatus job={modelling} retry={open} />
