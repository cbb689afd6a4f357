import { delimiter, dirname } from 'node:path';
import { canReplaceItself, dieWithLauncher, handOver } from './hand-over.js';
import { LaunchError, say } from './messages.js';
import { cachedNode, isNewEnough } from './node-runtime.js';
import { missingFlags } from './server-flags.js';

/**
 * Runs one of the project's commands, under a newer Node if this one is too old. All that this module imports
 * statically must run on Node 20, with nothing installed.
 * @param {string} name
 * @param {string[]} args
 * @returns {Promise<void>}
 */
export async function launch(name, args) {
  try {
    dieWithLauncher();
    const flags = missingFlags(name, args);
    if (!isNewEnough(process.versions.node)) await handOver(await cachedNode(), flags);
    // A second process would cost more memory than the flags save.
    if (flags.length > 0 && canReplaceItself) await handOver(process.execPath, flags);
    // The tools that we start look for `node` on PATH.
    process.env.PATH = [dirname(process.execPath), process.env.PATH].filter(Boolean).join(delimiter);
    const { commands } = await import('./commands.js');
    const command = commands[name];
    if (!command) throw new LaunchError(`There is no command "${name}".`);
    await command(args);
  } catch (error) {
    if (!(error instanceof LaunchError)) throw error;
    say(error.message);
    process.exitCode = 1;
  }
}
