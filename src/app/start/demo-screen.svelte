<script lang="ts">
  import { onMount } from 'svelte';
  import { Job } from '../job.svelte.ts';
  import { runs } from '../results/runs.svelte.ts';
  import { redirect, route } from '../route.svelte.ts';
  import JobStatus from '../ui/job-status.svelte';
  import ScreenTitle from '../ui/screen-title.svelte';
  import { asking } from '../use/asking.svelte.ts';
  import { addDemoModel, addDemoReferrals, DEMO_NOTE, openDemo } from './demo.ts';
  import { DEMOS } from './demos.ts';
  import { project } from './project.svelte.ts';

  const [opening, modelling] = [new Job('project'), new Job()];

  const demo = DEMOS[Object.hasOwn(DEMOS, route.rest) ? route.rest : ''];

  async function open(): Promise<void> {
    const opened = await opening.run(async (report) => {
      if (!project.current) await openDemo(demo, report);
      if (demo.referrals && !project.summary?.referrals)
        await addDemoReferrals(demo, demo.referrals);
    });
    if (opened && demo.model && !runs.current)
      await modelling.run((report) => addDemoModel(demo, report));
    if (route.screen !== 'Demo') return redirect(route.screen, route.rest);
    if (opening.error || modelling.error) return;
    if (!project.current) return redirect('Start');
    if (demo.model && !runs.current) return redirect('Data');
    if (demo !== DEMOS[''] || !runs.current) return redirect(demo.screen, demo.place);
    asking.text = DEMO_NOTE;
    redirect(demo.screen);
    await asking.ask(runs.current);
  }

  onMount(() => void open());
</script>

<ScreenTitle title="Opening the demo" lead={demo.lead} />
<JobStatus job={opening} retry={open} />
<JobStatus job={modelling} retry={open} />
