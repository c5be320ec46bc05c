/** For Node's `--import`: prints the process's peak resident memory, in KiB, as its last line. */
export const REPORT_PEAK = `data:text/javascript,process.on('exit',()=>console.log(process.resourceUsage().maxRSS))`;
