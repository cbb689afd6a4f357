import { expect, onTestFinished, test } from 'vitest';
import { download, noise, PNG, upload } from '../testing/files.ts';
import { flowOf, respond } from '../testing/flows.ts';
import { startBridle } from '../testing/harness.ts';
import { hasSeaweed, startSeaweed } from '../testing/seaweed.ts';

const bridle = await startBridle();

test.skipIf(!hasSeaweed)(
  'files go to a bucket once it is set, and are erased there',
  { timeout: 180_000 },
  async () => {
    const ann = await bridle.account();
    const earlier = await upload(ann, 'earlier.png', PNG);
    const seaweed = await startSeaweed();
    onTestFinished(seaweed.close);
    const restartWith = (variables) => bridle.restart(() => Object.assign(bridle.options.variables, variables));
    await restartWith(seaweed.variables);

    const large = noise(20_000_001);
    const slug = await ann.publish(flowOf({ reply: respond('{{ input }}') }, 'start>reply'));
    const answer = await ann.send('POST', `/run/${slug}`, large, { 'content-type': 'application/zip' });
    expect(large.equals(Buffer.from(await answer.arrayBuffer()))).toBe(true);
    const empty = await upload(ann, 'empty.txt', '');
    const theirs = await upload(ann, 'a.png', PNG, { 'bridle-customer': 'c1' });
    const read = await Array.fromAsync([earlier, empty, theirs], (file) => download(ann, file));
    expect(read).toEqual([PNG, Buffer.alloc(0), PNG]);
    expect([await seaweed.stored(ann.workspace, theirs), await seaweed.stored(ann.workspace, earlier)]).toEqual([
      PNG,
      404,
    ]);

    await ann.ok('PUT', '/api/customers/c1', { fields: {} });
    await ann.ok('DELETE', '/api/customers/c1');
    expect(await seaweed.stored(ann.workspace, theirs)).toBe(404);

    await restartWith({ BRIDLE_S3_SECRET_ACCESS_KEY: 'wrong' });
    const refused = await ann.request('POST', '/api/files', PNG, { 'content-type': 'image/png' });
    expect([refused.status, refused.body.detail]).toEqual([503, expect.stringContaining('403 SignatureDoesNotMatch')]);
    await restartWith(seaweed.variables);
    await seaweed.close();
    expect(await download(ann, empty)).toBe(503);
    // The sweeper says so too, when it cannot remove what a refused upload may have left.
    expect(bridle.errors.splice(0).filter(({ code }) => code !== 'files_unavailable')).toEqual([]);
  },
);
