import { isMainThread } from 'node:worker_threads';

// Loaded into the watched server. Its stdin is a pipe from `npm run dev`, which closes however that process ends.
// The parent is `node --watch`, which stops the server as it goes.
if (isMainThread) {
  const watcher = process.ppid;
  process.stdin
    .once('end', () => process.kill(process.ppid === watcher ? watcher : process.pid))
    .resume()
    .unref();
}
