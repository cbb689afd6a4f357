import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { LaunchError } from '../scripts/launcher/messages.js';
import type { Plan } from './measure.ts';
import { workloads } from './workloads/index.ts';
import type { Workload } from './workloads/workload.ts';

/** What the command line asks for. */
export interface Options extends Plan {
  chosen: [name: string, workload: Workload][];
  alone: boolean;
  profileFolder: string | undefined;
}

const names = Object.keys(workloads).join(',');
const usage = `npm run bench -- [--workloads ${names}] [--rounds 3] [--seconds 5] [--alone] [--profile DIR]`;

function positive(option: string, text: string): number {
  if (!(Number(text) > 0)) throw new Error(`--${option} must be a number above zero, not "${text}"`);
  return Number(text);
}

/** Reads the command line, or throws with the usage. */
export function readOptions(): Options {
  try {
    const { values } = parseArgs({
      options: {
        workloads: { type: 'string', default: names },
        rounds: { type: 'string', default: '3' },
        seconds: { type: 'string', default: '5' },
        alone: { type: 'boolean', default: false },
        profile: { type: 'string' },
      },
    });
    return {
      chosen: values.workloads.split(',').map((name) => {
        const workload = workloads[name];
        if (!workload) throw new Error(`There is no workload "${name}"`);
        return [name, workload];
      }),
      rounds: Math.ceil(positive('rounds', values.rounds)),
      seconds: positive('seconds', values.seconds),
      alone: values.alone,
      profileFolder: values.profile && resolve(values.profile),
    };
  } catch (error) {
    throw new LaunchError(`${(error as Error).message}\nUsage: ${usage}`);
  }
}
