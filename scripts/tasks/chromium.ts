import { existsSync } from 'node:fs';
import { LaunchError, say } from '../launcher/messages.js';
import { pnpm } from '../launcher/pnpm.js';
import { findProgram, run } from '../launcher/programs.js';

/** The headless shell comes first: it has no window to draw, and the tests take it half the processor time. */
const programs = ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome'];

/** The browser that BRIDLE_CHROMIUM names, else the one on PATH. With neither, Playwright uses its own. */
export function findChromium(): string | undefined {
  const setting = process.env.BRIDLE_CHROMIUM;
  if (!setting) return programs.map(findProgram).find(Boolean);
  const program = existsSync(setting) ? setting : findProgram(setting);
  if (!program) throw new LaunchError(`BRIDLE_CHROMIUM is "${setting}", but there is no such program.`);
  return program;
}

/** Installs a Chromium unless there is one: Debian's for root, else Playwright's. */
export async function ensureChromium(): Promise<void> {
  if (findChromium()) return;
  // Ubuntu has apt too, but its package of that name only points to a snap.
  const apt = process.getuid?.() === 0 && !existsSync('/etc/dpkg/origins/ubuntu') && findProgram('apt-get');
  if (!apt) return pnpm(['--dir', 'e2e', 'exec', 'playwright', 'install', '--only-shell', 'chromium']);
  say('Installing Chromium with apt.');
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  await run(apt, ['update', '-qq'], { env });
  await run(apt, ['install', '-qq', '--yes', '--no-install-recommends', 'chromium-headless-shell'], { env });
}
