import { LaunchError, say } from '../launcher/messages.js';
import { root } from '../launcher/paths.js';
import { pnpm } from '../launcher/pnpm.js';
import { pythonImage } from '../launcher/python-image.js';
import { build, buildPackage } from '../launcher/set-up.js';
import { runChangedSteps } from '../launcher/steps.js';
import { ensureChromium } from './chromium.ts';

function tool(folder: string, ...command: string[]): Promise<void> {
  return pnpm(['--dir', folder, 'exec', ...command], { stdio: ['ignore', 'inherit', 'inherit'] });
}

/** Starts the work on the first call. Every call gets that one result. */
function once(work: () => Promise<void>): () => Promise<void> {
  let result: Promise<void> | undefined;
  return () => (result ??= work());
}

const chromium = once(ensureChromium);

const checks: Record<string, (args: string[]) => Promise<void>> = {
  lint: (args) => tool('.', 'biome', 'check', '--error-on-warnings', ...args),
  async types(args) {
    await tool('.', 'tsc', '-p', '.', ...args);
    await tool('.', 'tsc', '-p', 'apps/web', ...args);
  },
  imports: (args) => tool('.', 'depcruise', 'apps', 'packages', ...args),
  async unit(args) {
    // Otherwise the first test to call Python would spend its time on this.
    await runChangedSteps(root, pythonImage);
    await tool('.', 'vitest', 'run', ...args);
  },
  async e2e(args) {
    await build();
    await chromium();
    await tool('e2e', 'playwright', 'test', ...args);
  },
  async package(args) {
    await buildPackage();
    await chromium();
    await tool('e2e', 'playwright', 'test', '--config=package', ...args);
  },
};

const [only, ...toolArguments] = process.argv.slice(2);
const chosen = Object.entries(checks).filter(([name]) => only === undefined || name === only);
if (chosen.length === 0) {
  throw new LaunchError(`There is no check "${only}". Choose one of: ${Object.keys(checks).join(', ')}.`);
}

// Getting a browser is mostly waiting, so it goes on during the first checks. Those that need it report a failure.
if (only === undefined) chromium().catch(() => {});

const failed: string[] = [];
for (const [name, check] of chosen) {
  say(`Checking: ${name}`);
  try {
    await check(toolArguments);
  } catch (error) {
    if (!(error instanceof LaunchError)) throw error;
    say(error.message);
    failed.push(name);
  }
}
if (failed.length > 0) throw new LaunchError(`Failed: ${failed.join(', ')}.`);
say(`Passed: ${chosen.map(([name]) => name).join(', ')}.`);
