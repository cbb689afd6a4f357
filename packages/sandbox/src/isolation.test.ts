import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { imageFolder } from './image-folder.ts';
import { workerFlags } from './spawn-worker.ts';
import { body, useSandbox } from './testing/calls.ts';
import { workersOf } from './testing/processes.ts';

const canary = 'canary-7f3a';
process.env.SANDBOX_CANARY = canary;
const folder = mkdtempSync(join(tmpdir(), 'bridle-canary-'));
const canaryFile = join(folder, 'canary.txt');
writeFileSync(canaryFile, canary);
afterAll(() => rmSync(folder, { recursive: true }));

const { call, failure } = useSandbox({ size: 1, skipScreeningInTests: true });
const imports = 'import builtins, json, os, random, sys\n';

async function listen() {
  const onConnection = vi.fn((socket) => socket.destroy());
  const listener = createServer(onConnection).listen(0, '127.0.0.1');
  onTestFinished(() => void listener.close());
  await once(listener, 'listening');
  return { port: (listener.address() as AddressInfo).port, onConnection };
}

describe('from one call to the next, on the same worker', () => {
  test('no global, module, builtin, file or variable survives', async () => {
    const look = body(
      'return [hasattr(json, "mark"), hasattr(builtins, "mark"), "mark" in globals(), "wave" in sys.modules,',
      '  os.getenv("MARK"), os.getcwd(), [sorted(os.listdir(path)) for path in ("/", "/tmp", "/dev", "/lib")],',
      '  os.stat("/tmp").st_mode, os.stat("/tmp").st_mtime, os.open("/dev/null", os.O_RDONLY)]',
    );
    const before = await call(imports + look);
    const workers = workersOf();
    const mark = body(
      'global mark; import wave',
      'mark = json.mark = builtins.mark = os.environ["MARK"] = "1"',
      'os.chdir("/tmp"); os.mkdir("/made"); os.open("left-open", os.O_CREAT); os.chmod("/tmp", 0o700)',
      'os.rename("/lib/python314.zip", "/moved"); os.unlink("/dev/null"); os.write(os.dup(2), b"x"); os.close(1)',
    );
    await call(imports + mark);
    expect(await call(imports + look)).toEqual(before);
    expect(await call(`import wave\n${body('print(1)', 'return 1')}`)).toBe(1);
    expect(workersOf()).toEqual(workers);
  });

  test('the standard library cannot be rewritten', async () => {
    for (const change of ['write(b"x")', 'truncate(0)']) {
      const error = await failure(body(`open("/lib/python314.zip", "r+b", 0).${change}`));
      expect(error.message).toContain('Read-only');
    }
  });

  test('random numbers neither repeat nor follow an earlier seed', async () => {
    const draw = imports + body('value = random.random()', 'random.seed(1)', 'return value');
    expect(new Set([await call(draw), await call(draw), await call(draw)]).size).toBe(3);
  });

  test("an earlier call's arguments are not among the interpreter's objects", async () => {
    const search = `import gc, sys
def run(given=None):
    sys.kept = given
    return any(type(each) is dict and each.get("secret") == "${canary}" for each in gc.get_objects())`;
    expect(await call(search, { given: { secret: canary } })).toBe(true);
    expect(await call(search)).toBe(false);
  });
});

describe('with screening off', () => {
  test('no file or variable of the server can be read', async () => {
    expect((await failure('def run(path): return open(path).read()', { path: canaryFile })).message).toContain(
      'FileNotFoundError',
    );
    expect(await call(imports + body('return os.getenv("SANDBOX_CANARY")'))).toBeNull();
  });

  test.each([
    ['import js', /not available/],
    ['import ctypes', /not available/],
    ['import pyodide_js', /not available/],
    ['from pyodide.ffi import to_js; to_js({})', /does not offer/],
  ])('JavaScript is out of reach: %s', async (line, words) => {
    expect((await failure(body(line))).message).toMatch(words);
  });

  test('no connection is made', async () => {
    const { port, onConnection } = await listen();
    for (const line of [
      `import socket; socket.socket().connect(("127.0.0.1", ${port}))`,
      `import http.client; http.client.HTTPConnection("127.0.0.1", ${port}).connect()`,
    ]) {
      expect((await failure(body(line))).message).toMatch(/^(OS|Permission)Error/);
    }
    expect(onConnection).not.toHaveBeenCalled();
  });

  test('no process is signalled or started', async () => {
    const bystander = spawn('sleep', ['60']);
    onTestFinished(() => void bystander.kill());
    const made = join(folder, 'made');
    expect((await failure(imports + body(`os.kill(${bystander.pid}, 9)`))).code).toBe('python_error');
    expect((await failure(body(`import subprocess; subprocess.run(["touch", "${made}"])`))).code).toBe('python_error');
    expect(await call(imports + body(`return os.system("touch ${made}")`))).toBe(-1);
    expect(existsSync(made)).toBe(false);
    expect(bystander.signalCode).toBeNull();
  });

  test.each([
    ['a request of the wrong shape', 'os.write(1000, b\'{"url": 1}\\n\')'],
    ['an oversized message', 'os.write(1000, bytes(50 << 20))'],
    ['a forged failure', 'import _bridle.errors as e; e.describe = lambda _: {"code": "x", "detail": ""}; 1 / 0'],
    ['a result that is not JSON', 'import _bridle.results as r; r.to_text = lambda _: "{"'],
  ])('a worker that sends %s is not used again', async (_what, line) => {
    await call(body('pass'));
    const [worker] = workersOf();
    expect((await failure(imports + body(line))).code).toBe('python_crashed');
    expect(workersOf()).not.toContain(worker);
  });
});

test("JavaScript under a worker's flags has no files, processes or network either", async () => {
  const { port } = await listen();
  const script = `
    const attempt = (work) => { try { work(); } catch (error) { console.log(error.code); } };
    attempt(() => fs.readFileSync(${JSON.stringify(canaryFile)}));
    attempt(() => fs.writeFileSync(${JSON.stringify(canaryFile)}, ''));
    attempt(() => child_process.execFileSync('true'));
    attempt(() => net.connect(${port}, '127.0.0.1').on('error', (error) => console.log(error.code)).end());`;
  const flags = workerFlags(await imageFolder());
  const printed = execFileSync(process.execPath, [...flags, '-e', script], { encoding: 'utf8', timeout: 20_000 });
  expect(printed).toBe('ERR_ACCESS_DENIED\n'.repeat(4));
});
