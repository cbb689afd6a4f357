import { test } from '@playwright/test';
import { root } from '../../scripts/launcher/paths.js';
import { expectMainJob } from './main-job.ts';
import { runProgram, User } from './user.ts';

/** Commits the checkout as it is on disk, less what it ignores, to a repository in an empty folder. */
async function commitCheckout(repository: string): Promise<void> {
  const settings = ['user.name=Check', 'user.email=check@example.com', 'commit.gpgSign=false', 'core.hooksPath=none'];
  const git = ['git', `--git-dir=${repository}`, `--work-tree=${root}`, ...settings.flatMap((one) => ['-c', one])];
  await runProgram(['git', 'init', '--bare'], { cwd: repository });
  await runProgram([...git, 'add', '--all'], { cwd: root });
  await runProgram([...git, 'commit', '--message=The checkout'], { cwd: root });
}

test('installed from git under Node 20, it does the main job', async ({ page }) => {
  // With the system's programs alone there is no micromamba, so Node 26 comes from npm.
  using user = await User.with(20, '/usr/bin:/bin');
  const repository = user.makeFolder('bridle.git');
  await commitCheckout(repository);
  await user.install(`git+file://${repository}`);
  await expectMainJob(user, page);
});
