import { expect, test } from 'vitest';
import { noise, storedFiles, upload } from '../testing/files.ts';
import { flowOf, respond } from '../testing/flows.ts';
import { startBridle } from '../testing/harness.ts';
import { promoter, stages } from '../testing/stages.ts';

const bridle = await startBridle();
const serving = (file) => flowOf({ reply: respond(file) }, 'start>reply');
const answerOf = async (user, slug) => Buffer.from(await (await user.send('POST', `/run/${slug}`, {})).arrayBuffer());
const [first, second] = [noise(100, 'first'), noise(100, 'second')];

test('a promotion copies a flow’s files once, and goes by their content', async () => {
  const { staging, production, preview, promote } = await stages(bridle);
  await staging.publish(serving(await upload(staging, 'terms.pdf', first)), 'terms');
  const before = await storedFiles(bridle);
  const { notes, digest } = await preview('terms');
  expect([notes, await storedFiles(bridle)]).toEqual([['The file "terms.pdf" is copied.'], before]);
  await promote('terms', { expect: digest });
  expect(await answerOf(production, 'terms')).toEqual(first);
  expect((await promote('terms')).outcome).toBe('unchanged');
  expect((await promoter(production, staging).promote('terms')).outcome).toBe('unchanged');

  await staging.publish(serving(await upload(staging, 'terms.pdf', second)), 'terms');
  expect(await promote('terms')).toMatchObject({ outcome: 'promoted', conflicts: [] });
  await staging.publish({ ...(await staging.ok('GET', '/api/flows/terms/export')), files: undefined }, 'again');
  await promote('again');
  expect(await storedFiles(bridle)).toHaveLength(before.length + 3);
  await staging.ok('DELETE', '/api/flows/terms');
  expect([await answerOf(production, 'terms'), await answerOf(production, 'again')]).toEqual([second, second]);
});

test('an import names the files that it lacks, is not published without them, and finds them once uploaded', async () => {
  const { staging, production } = await stages(bridle);
  await staging.publish(serving(await upload(staging, 'terms.pdf', first)), 'terms');
  const exported = await staging.ok('GET', '/api/flows/terms/export');
  expect((await staging.ok('POST', '/api/flow-imports', exported)).needs.files).toEqual([]);
  const imported = () => production.ok('POST', '/api/flow-imports', exported);
  const { slug, needs } = await imported();
  expect(needs.files).toEqual(['terms.pdf']);
  expect((await production.request('POST', `/api/flows/${slug}/publish`, {})).body.detail).toBe(
    '"reply" has the file "terms.pdf", which is not in this workspace. Upload it in that node again.',
  );

  await production.publish(serving(await upload(production, 'terms.pdf', second)), slug);
  expect((await imported()).needs.files).toEqual(['terms.pdf']);
  await production.publish(serving(await upload(production, 'terms.pdf', first)), slug);
  const again = await imported();
  await production.ok('POST', `/api/flows/${again.slug}/publish`, {});
  expect([again.needs.files, await answerOf(production, again.slug)]).toEqual([[], first]);
});
