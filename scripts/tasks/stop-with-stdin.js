import { isMainThread } from 'node:worker_threads';

// Preloaded into a server whose stdin is a pipe from the process that started it: the pipe closes however that ends.
// With `?watched` the parent is `node --watch`, which must go too, and stops the server as it does.
if (isMainThread) {
  const watcher = import.meta.url.endsWith('?watched') ? process.ppid : undefined;
  process.stdin
    .once('end', () => process.kill(process.ppid === watcher ? watcher : process.pid))
    .resume()
    .unref();
}
