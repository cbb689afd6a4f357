import { once } from 'node:events';
import { isMainThread, parentPort, Worker, workerData } from 'node:worker_threads';

const PAUSE_MILLISECONDS = 2;

/**
 * Does `work`, and gives its result with the longest that the server at `url` took meanwhile to answer `/healthz`:
 * the longest block of its event loop, as another caller feels it. The pings come from a thread of their own, so that
 * what this one does with a large body is not counted.
 */
export async function longestBlock<T>(url: string, work: () => Promise<T>): Promise<{ result: T; blockMs: number }> {
  const pinger = new Worker(import.meta.filename, { workerData: { pinged: url } });
  try {
    await once(pinger, 'message');
    const [result, [blockMs]] = await Promise.all([
      work().finally(() => pinger.postMessage('stop')),
      once(pinger, 'message'),
    ]);
    return { result, blockMs };
  } finally {
    await pinger.terminate();
  }
}

async function pingMs(url: string): Promise<number> {
  const start = performance.now();
  const response = await fetch(`${url}/healthz`);
  if (!response.ok) throw new Error(`/healthz answered ${response.status}.`);
  await response.arrayBuffer();
  return performance.now() - start;
}

if (!isMainThread && workerData?.pinged) {
  let stopped = false;
  parentPort?.once('message', () => (stopped = true));
  // The first pings load the client and open the connection.
  for (let count = 0; count < 3; count++) await pingMs(workerData.pinged);
  parentPort?.postMessage('ready');
  let longest = 0;
  while (!stopped) {
    longest = Math.max(longest, await pingMs(workerData.pinged));
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MILLISECONDS));
  }
  parentPort?.postMessage(longest);
}
