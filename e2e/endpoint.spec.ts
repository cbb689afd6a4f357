import { execFile, spawnSync } from 'node:child_process';
import { mkdir, writeFile } from 'node:fs/promises';
import { promisify } from 'node:util';
import type { Page } from '@playwright/test';
import { answeringFlow, publish } from './support/answering-flow.ts';
import { FILE } from './support/files.ts';
import { expect, test } from './support/fixtures.ts';

const interpreters = {
  curl: ['sh', '-c'],
  JavaScript: [process.execPath, '--input-type=module', '-e'],
  Python: ['python3', '-c'],
} as const;

const awkward = 'It\'s "true": $HOME `pwd` \\n ! é 🐴\nsecond line';
const echo = answeringFlow(
  { echoed: '{{ input }}' },
  {
    type: 'object',
    properties: { message: { type: 'string', examples: [awkward] }, urgent: { type: 'boolean' } },
    required: ['message', 'urgent'],
  },
);

async function shownSnippet(page: Page): Promise<string> {
  return (await page.getByRole('tabpanel', { name: 'HTTP' }).locator('pre').textContent()) ?? '';
}

async function execute(language: keyof typeof interpreters, code: string, env = {}, cwd?: string): Promise<string> {
  const [command, ...flags] = interpreters[language];
  const options = { cwd, env: { PATH: process.env.PATH, PYTHONUTF8: '1', ...env } };
  return (await promisify(execFile)(command, [...flags, code], options)).stdout;
}

async function createKey(page: Page): Promise<void> {
  await page.getByRole('button', { name: 'Create key' }).click();
  await expect(page.getByRole('tabpanel', { name: 'HTTP' })).toContainText('Your new key is filled in');
}

test('the curl line works as shown, until its key is revoked', async ({ page, signedIn: { api, key } }) => {
  await api('PUT', '/api/flows/echo', echo);
  await page.goto('/flows/echo/endpoint');
  await expect(page.getByRole('heading', { name: 'Not published yet' })).toBeVisible();

  await publish(api, 'echo', echo);
  await api('PUT', '/api/flows/echo', answeringFlow('a draft', { type: 'number' }));
  await page.reload();
  const output = { echoed: { message: awkward, urgent: true } };
  expect(JSON.parse(await execute('curl', await shownSnippet(page), { BRIDLE_API_KEY: key }))).toEqual(output);

  await createKey(page);
  const line = await shownSnippet(page);
  expect(JSON.parse(await execute('curl', line))).toEqual(output);
  await page.getByRole('radio', { name: 'Async' }).click();
  expect(JSON.parse(await execute('curl', await shownSnippet(page))).id).toMatch(/^run_/);
  await page.getByRole('radio', { name: 'Streamed' }).click();
  expect(await execute('curl', await shownSnippet(page))).toContain('run.ended');

  await page.getByRole('button', { name: /^Revoke/ }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Revoke' }).click();
  await expect(page.getByRole('tabpanel', { name: 'HTTP' })).toContainText('$BRIDLE_API_KEY');
  await expect(execute('curl', line)).rejects.toMatchObject({
    code: 22,
    stdout: expect.stringContaining('"status":401'),
  });
});

for (const language of ['JavaScript', 'Python'] as const) {
  test(`the ${language} snippets work as shown`, async ({ page, signedIn: { api } }) => {
    test.skip(Boolean(spawnSync(interpreters[language][0], ['--version']).error), `${language} is not installed`);
    await publish(api, 'echo', echo);
    await page.goto('/flows/echo/endpoint');
    await createKey(page);
    await page.getByRole('tab', { name: language }).click();
    for (const mode of ['Waiting', 'Async', 'Streamed']) {
      await page.getByRole('radio', { name: mode }).click();
      expect(await execute(language, await shownSnippet(page))).toContain('echoed');
    }
    const { items } = await api<{ items: { id: string }[] }>('GET', '/api/runs?flow=echo');
    expect(items).toHaveLength(3);
    for (const { id } of items) {
      expect(await api('GET', `/api/runs/${id}`)).toHaveProperty('input', { message: awkward, urgent: true });
    }
  });
}

test('every snippet sends a file, wherever it stands, and prints one', async ({ page, signedIn }, { outputDir }) => {
  await mkdir(outputDir, { recursive: true });
  await writeFile(`${outputDir}/example.pdf`, '%PDF-1.4 an invoice');
  const object = (properties: object) => ({ type: 'object', properties, required: Object.keys(properties) });
  const flat = object({ scans: { type: 'array', items: FILE }, copies: { type: 'integer' } });
  const places = { input: FILE, 'input.scans[0]': flat, 'input.order.scan': object({ order: object({ scan: FILE }) }) };
  for (const [place, schema] of Object.entries(places)) {
    await publish(signedIn.api, 'scan', answeringFlow(`{{ ${place} }}`, schema));
    await page.goto('/flows/scan/endpoint');
    for (const language of ['curl', 'JavaScript', 'Python'] as const) {
      await page.getByRole('tab', { name: language }).click();
      // A file that is known to be the answer is saved, since curl would not show its bytes at a terminal.
      const isSaved = language === 'curl' && !place.includes('[');
      const code = `${await shownSnippet(page)}${isSaved ? ' && cat answer && rm answer' : ''}`;
      const printed = await execute(language, code, { BRIDLE_API_KEY: signedIn.key }, outputDir);
      expect(printed, `${language}, ${place}`).toBe('%PDF-1.4 an invoice');
    }
  }
});

test('every snippet prints the reason for a refusal, and for a run that fails', async ({ page, signedIn }) => {
  await publish(signedIn.api, 'broken', answeringFlow('{{ 1 | divided_by: 0 }}'));
  await page.goto('/flows/broken/endpoint');
  for (const language of ['curl', 'JavaScript', 'Python'] as const) {
    await page.getByRole('tab', { name: language }).click();
    for (const mode of ['Waiting', 'Async', 'Streamed']) {
      await page.getByRole('radio', { name: mode }).click();
      const code = await shownSnippet(page);
      const [refused, failed] = await Promise.all(
        ['wrong', signedIn.key].map((key) =>
          execute(language, code, { BRIDLE_API_KEY: key }).catch(({ stdout, stderr }) => `Failed: ${stdout}${stderr}`),
        ),
      );
      expect(refused, `${language}, ${mode}`).toMatch(/^Failed: .*API key/s);
      // That line only starts the run.
      if (language === 'curl' && mode === 'Async') continue;
      expect(failed, `${language}, ${mode}`).toMatch(mode === 'Streamed' ? /by zero/ : /^Failed: .*by zero/s);
    }
  }
});

test('the curl line of every example flow works', async ({ page, signedIn: { api, key } }) => {
  await api('POST', '/api/examples/shop');
  const { items } = await api<{ items: { slug: string }[] }>('GET', '/api/flows');
  expect(items.length).toBeGreaterThan(0);
  for (const { slug } of items) {
    await page.goto(`/flows/${slug}/endpoint`);
    if (slug === 'shop-support')
      await expect(page.getByRole('tabpanel', { name: 'HTTP' })).toContainText('Bridle-Customer: cus_48213');
    await execute('curl', await shownSnippet(page), { BRIDLE_API_KEY: key });
    // The shop's refund waits for a person.
    const status = slug === 'shop-support' ? 'waiting' : 'succeeded';
    expect(await api('GET', `/api/runs?flow=${slug}`)).toMatchObject({ items: [{ status }] });
  }
});
