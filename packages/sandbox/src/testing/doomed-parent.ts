// A server for a test to kill: it says "busy" once one worker is about to loop inside C code, and another to sleep.
import { createSandbox } from '../index.ts';

const sandbox = createSandbox();
let started = 0;
for (const line of ['sum(itertools.repeat(0))', 'time.sleep(600)']) {
  void sandbox.call({
    owner: 'ada',
    source: `import itertools, time, urllib.request\ndef run():\n urllib.request.urlopen("http://test.invalid")\n ${line}`,
    arguments: {},
    files: [],
    saveFile: () => Promise.reject(new Error('This test stores no files.')),
    timeoutSeconds: 600,
    signal: new AbortController().signal,
    async request({ url }) {
      if (++started === 2) console.log('busy');
      return { status: 200, headers: {}, url, body: new Uint8Array() };
    },
    onPrinted() {},
  });
}
