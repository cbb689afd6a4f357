import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import type { Statement } from '../journal.ts';
import { cachedPrepare, connect } from './connection.ts';

const port = parentPort as MessagePort;
const connection = connect(workerData);
const prepare = cachedPrepare(connection);
const commit = connection.transaction((statements: Statement[]) => {
  for (const { sql, parameters } of statements) prepare(sql).run(parameters);
});

port.on('message', (statements: Statement[] | 'purge' | 'close') => {
  if (statements === 'close') {
    connection.close();
    port.close();
    return;
  }
  try {
    if (statements === 'purge') connection.pragma('wal_checkpoint(TRUNCATE)');
    else commit.immediate(statements);
    port.postMessage(undefined);
  } catch (error) {
    const { message, code } = error as NodeJS.ErrnoException;
    port.postMessage({ message, code });
  }
});
