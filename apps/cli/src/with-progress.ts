import { Progress } from './progress.ts';
import { onStop } from './signals.ts';

/** Shows what long work is doing. A signal ends it through `exit`, so that its unfinished files are removed. */
export async function withProgress<Result>(work: (progress: Progress) => Promise<Result>): Promise<Result> {
  using progress = new Progress();
  onStop((exitCode) => {
    progress.hide();
    process.exit(exitCode);
  });
  return await work(progress);
}
