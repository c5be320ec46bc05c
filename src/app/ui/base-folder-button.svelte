<script lang="ts">
  import { askToPersist } from '../../store/persistence.ts';
  import { call } from '../connection.ts';
  import type { Job } from '../job.svelte.ts';
  import FileButton from './file-button.svelte';

  const { job, onadded }: { job: Job; onadded: (name: string) => void } = $props();

  async function add(picked: File[]): Promise<void> {
    // The button may be gone by the time that the job ends, and its props with it.
    const [owner, done] = [job, onadded];
    const [name] = picked[0].webkitRelativePath.split('/');
    // Subfolders have configuration files of the same names.
    const files = picked.filter((file) => file.webkitRelativePath === `${name}/${file.name}`);
    const added = await owner.run((report) =>
      call((service) => service.models.addFolder(name, files, report)),
    );
    if (!added) return;
    askToPersist();
    done(name);
  }
</script>

<FileButton folder onpick={add}>Choose a model folder</FileButton>
