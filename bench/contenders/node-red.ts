import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { startServerProcess } from '../../e2e/support/server-process.ts';
import { cachedProgram, installPackage } from '../../scripts/launcher/cache.js';
import { say } from '../../scripts/launcher/messages.js';
import { type Contender, checkHealth, type Trial } from './contender.ts';

/** The version that Bridle is compared with. */
export const nodeRedVersion = '5.0.7';

const settings = {
  uiHost: '127.0.0.1',
  uiPort: 0,
  flowFile: 'flows.json',
  credentialSecret: false,
  telemetry: { enabled: false, updateNotification: false },
  externalModules: { palette: { allowInstall: false }, modules: { allowInstall: false } },
};

function flowsFor({ name, workload, standInUrl }: Trial): object[] {
  const steps = workload.nodeRed(standInUrl);
  const nodes = [
    { id: 'request', type: 'http in', method: 'post', url: `/${name}`, wires: [[steps[0]?.id]] },
    { id: 'health', type: 'http in', method: 'get', url: '/healthz', wires: [['reply']] },
    ...steps,
    { id: 'reply', type: 'http response', wires: [] },
  ];
  // Node-RED takes a node without a position for a piece of configuration.
  return [{ id: 'tab', type: 'tab' }, ...nodes.map((node) => ({ ...node, z: 'tab', x: 0, y: 0 }))];
}

/** Starts Node-RED on this same Node, installing it into the cache on first use. */
export async function startNodeRed(trial: Trial): Promise<Contender> {
  const program = await cachedProgram(`node-red-${nodeRedVersion}`, async (folder) => {
    say(`Getting Node-RED ${nodeRedVersion}.`);
    return join(await installPackage(folder, 'node-red', nodeRedVersion), 'red.js');
  });
  const settingsFile = join(trial.folder, 'settings.cjs');
  writeFileSync(settingsFile, `module.exports = ${JSON.stringify(settings)};`);
  writeFileSync(join(trial.folder, 'flows.json'), JSON.stringify(flowsFor(trial)));

  const startedAt = performance.now();
  const server = startServerProcess([program, '--no-telemetry', '--userDir', trial.folder, '--settings', settingsFile]);
  const url = await server.waitFor(/now running at (http:\S+)\//);
  await server.waitFor(/Started flows/);
  await checkHealth(url);

  return {
    pid: server.pid,
    url: `${url}/${trial.name}`,
    headers: {},
    startMs: performance.now() - startedAt,
    async finish() {
      await server.stop();
      return { bytesPerRun: 0 };
    },
  };
}
