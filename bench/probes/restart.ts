import { startProduct } from '../../e2e/support/product.ts';
import { clientAt, type Subject } from './probe.ts';

const collectOnSignal = `let count = 0;
  process.on('SIGUSR2', () => {
    gc({ type: 'major', flavor: 'last-resort' });
    const { heapUsed, external } = process.memoryUsage();
    console.log('Collection', ++count, 'left', heapUsed + external, 'bytes');
  });`;

/** The flag that has Node run some JavaScript before the server. */
export function preload(source: string): string {
  return `--import=data:text/javascript,${encodeURIComponent(source)}`;
}

/** Kills a subject's server, and starts another in its place, on which `collectedMiB` works. */
export async function restart(subject: Subject, nodeFlags: string[] = []): Promise<void> {
  await subject.product.stop('SIGKILL');
  subject.product = await startProduct(subject.installation, ['--expose-gc', preload(collectOnSignal), ...nodeFlags]);
  Object.assign(subject, clientAt(subject.product.url, subject.account.key));
}

/** Has a restarted server collect its garbage, and gives what its main thread still holds. */
export async function collectedMiB({ product }: Subject): Promise<number> {
  const count = product.output().split('Collection ').length;
  process.kill(product.pid, 'SIGUSR2');
  return Number(await product.waitFor(new RegExp(`Collection ${count} left (\\d+) bytes`))) / 2 ** 20;
}
