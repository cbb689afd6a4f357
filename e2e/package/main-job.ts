import { spawn } from 'node:child_process';
import { copyFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { startFakeProvider } from '@bridle/models/testing';
import { expect, type Page } from '@playwright/test';
import { root } from '../../scripts/launcher/paths.js';
import { apiAt } from '../support/account.ts';
import { answeringFlow, publish } from '../support/answering-flow.ts';
import { expectCode } from './code.ts';
import { expectDocuments } from './documents.ts';
import { entriesOf, filesOf } from './files.ts';
import type { User } from './user.ts';

const email = 'ada@example.com';
const python = 'def run(text: str) -> str:\n    return text.upper()\n';
const shouter = {
  format: 1,
  name: 'Shouter',
  nodes: [
    { id: 'start', kind: 'start', config: {} },
    { id: 'agent', kind: 'agent', config: { model: 'local/fake-model', prompt: '{{ input.message }}' } },
    { id: 'shout', kind: 'tool', config: { tool: 'shout' } },
    { id: 'split', kind: 'tool', config: { tool: 'text_split' } },
    { id: 'reply', kind: 'respond', config: { value: '{{ agent.calls[0].result }}: {{ agent.text }}' } },
  ],
  edges: [
    { from: 'start', to: 'agent' },
    { from: 'agent', port: 'tools', to: 'shout' },
    { from: 'agent', port: 'tools', to: 'split' },
    { from: 'agent', to: 'reply' },
  ],
};

/** Starts `npx bridle serve`. Disposing of it stops npx alone, and waits for the server, which shares its stdout. */
async function serve(user: User): Promise<{ setupLink: string } & AsyncDisposable> {
  const npx = spawn('npx', ['bridle', 'serve', '--port', '0'], { cwd: user.project, env: user.env });
  const started = Promise.withResolvers<string>();
  let output = '';
  for (const stream of [npx.stdout, npx.stderr]) {
    stream.on('data', (text) => {
      output += text;
      const link = /http:\S+\/setup#\S+(?=\s)/.exec(output);
      if (link) started.resolve(link[0]);
    });
  }
  npx.on('close', () => started.reject(new Error(`The server ended. It printed:\n${output}`)));
  return {
    setupLink: await started.promise,
    async [Symbol.asyncDispose]() {
      npx.kill();
      await expect.poll(() => npx.stdout.closed, 'The server ends with npx').toBe(true);
    },
  };
}

/** Compiles an application of the SDK, as strictly as can be and with no types but the package's own. */
async function compileApplication(user: User): Promise<void> {
  copyFileSync(join(import.meta.dirname, 'application.mts.txt'), join(user.project, 'application.mts'));
  const strictness = { strict: true, skipLibCheck: false, exactOptionalPropertyTypes: true, types: [] };
  const compilerOptions = { ...strictness, module: 'nodenext', target: 'es2022' };
  writeFileSync(join(user.project, 'tsconfig.json'), JSON.stringify({ compilerOptions }));
  await user.run([join(root, 'node_modules', '.bin', 'tsc')]);
}

async function useServer(user: User, page: Page): Promise<void> {
  await using server = await serve(user);
  await page.goto(server.setupLink);
  await page.getByLabel('Email').fill(email);
  await page.getByLabel('Password').fill('a long password');
  await page.getByRole('button', { name: 'Create account' }).click();
  await page.getByRole('button', { name: 'New flow' }).waitFor();

  const url = new URL(server.setupLink).origin;
  const key = await user.run(['npx', 'bridle', 'key', 'create', email]);
  const api = apiAt(url, key);
  const calls = [
    { name: 'shout', arguments: { text: 'lamps' } },
    { name: 'split', arguments: { text: 'One. Two.' } },
  ];
  await using stack = new AsyncDisposableStack();
  const model = await startFakeProvider('anthropic', ({ results }) =>
    results.length ? { text: 'Three.' } : { calls },
  );
  stack.defer(() => model.close());
  await api('PUT', '/api/providers/local', { kind: 'anthropic', baseUrl: model.baseUrl, apiKey: 'a fake key' });
  await api('PUT', '/api/tools/shout', { kind: 'python', source: python, effect: 'read' });
  await publish(api, 'shouter', shouter);
  await publish(api, 'echo', answeringFlow('{{ input }}'));
  expect(await api('POST', '/run/shouter', { message: 'Hello' })).toBe('LAMPS: Three.');

  await expectDocuments(url, key);
  await expectCode(url, key);

  await page.goto(`${url}/flows/shouter/runs`);
  await expect(page.getByRole('region', { name: 'Credits per node' })).toContainText(/shout.*5.*split.*1/);
  await page.close();

  const printed = await user.run(['node', 'application.mjs'], { env: { BRIDLE_URL: url, BRIDLE_API_KEY: key } });
  expect(JSON.parse(printed)).toEqual({
    output: 'LAMPS: Three.',
    credits: 6,
    streamed: 'Three.',
    exact: '9007199254740993,9007199254740995',
    missing: 404,
  });
}

/** Does the main job with the package in the user's project, and holds it to writing only its data and its cache. */
export async function expectMainJob(user: User, page: Page): Promise<void> {
  await compileApplication(user);
  writeFileSync(join(user.project, 'greet.json'), JSON.stringify(answeringFlow('Hello, {{ input.name }}')));
  const installed = entriesOf(user.project);
  expect(installed.reduce((sum, { bytes }) => sum + bytes, 0)).toBeLessThan(150 * 2 ** 20);

  await useServer(user, page);
  expect(await user.run(['npx', 'bridle', 'run', 'greet.json', '--input', '{"name":"Ada"}'])).toBe('"Hello, Ada"');

  expect(entriesOf(user.project)).toEqual(installed);
  const written = filesOf(user.home);
  expect(written).toContain('.bridle/bridle.db');
  // npx keeps logs, and on a later Node a compile cache, of its own.
  expect(written.filter((path) => !/^(\.bridle|\.cache\/bridle|\.npm\/_logs)\//.test(path))).toEqual([]);
  expect(filesOf(user.temporary).filter((path) => !path.startsWith('node-compile-cache/'))).toEqual([]);
}
