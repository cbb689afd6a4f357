import { execFileSync } from 'node:child_process';

function processes(): { id: number; parent: number; command: string }[] {
  const lines = execFileSync('ps', ['-A', '-ww', '-o', 'pid=,ppid=,args='], { encoding: 'utf8' }).trim().split('\n');
  return lines.map((line) => {
    const [id, parent, ...command] = line.trim().split(/\s+/);
    return { id: Number(id), parent: Number(parent), command: command.join(' ') };
  });
}

/** The ids of the Python workers that a process has started. */
export function workersOf(parentId: number = process.pid): number[] {
  return processes()
    .filter(({ parent, command }) => parent === parentId && command.endsWith('worker.mjs'))
    .map(({ id }) => id);
}

/** Whether a worker still runs. One that is dead but not yet reaped does not. */
export function isRunning(workerId: number): boolean {
  return processes().some(({ id, command }) => id === workerId && command.endsWith('worker.mjs'));
}
