import { unavailable } from './failures.ts';
import type { SandboxOptions } from './options.ts';
import type { Sandbox } from './sandbox.ts';

/** Makes a sandbox. Nothing is loaded or started until it is first used. */
export function createSandbox(options: SandboxOptions = {}): Sandbox {
  let loading: Promise<Sandbox> | undefined;
  let isClosed = false;

  async function load(): Promise<Sandbox> {
    try {
      const { imageFolder } = await import('./image-folder.ts');
      const { pooledSandbox } = await import('./pooled-sandbox.ts');
      return pooledSandbox(await imageFolder(), options);
    } catch (error) {
      loading = undefined;
      throw unavailable(`its files could not be prepared (${error})`);
    }
  }

  function loaded(): Promise<Sandbox> {
    if (isClosed) throw unavailable('the server is stopping');
    loading ??= load();
    return loading;
  }

  return {
    inspect: async (...given) => (await loaded()).inspect(...given),
    describeWheel: async (...given) => (await loaded()).describeWheel(...given),
    compileWheel: async (...given) => (await loaded()).compileWheel(...given),
    call: async (call) => (await loaded()).call(call),
    async close() {
      isClosed = true;
      const sandbox = await loading?.catch(() => undefined);
      await sandbox?.close();
    },
  };
}
