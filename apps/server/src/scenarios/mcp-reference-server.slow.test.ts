import { afterAll, expect, test } from 'vitest';
import { startBridle } from '../testing/harness.ts';
import { startEverything } from '../testing/mcp-servers.ts';

const bridle = await startBridle();
const everything = await startEverything();
afterAll(everything.close);

const testCall = (user, name, values = {}) => user.ok('POST', `/api/tools/${name}/test`, { arguments: values });

test('the reference server’s tools are listed, and each kind of content gives a value', async () => {
  const user = await bridle.account();
  const { tools, error } = await user.ok('PUT', '/api/mcp-servers/remote', { url: everything.url });
  expect(error).toBeNull();
  expect(tools.find(({ name }) => name === 'echo').annotations.readOnlyHint).toBe(true);
  for (const { name, needsTasks } of tools) {
    const own = name.replaceAll('-', '_');
    const { status, body } = await user.request('POST', `/api/tools/${own}/import`, { server: 'remote', tool: name });
    expect([status, body.effect], name).toEqual(needsTasks ? [422, undefined] : [200, 'write']);
  }

  expect(await testCall(user, 'get_sum', { a: 2, b: 3 })).toMatchObject({
    result: 'The sum of 2 and 3 is 5.',
    credits: 1,
  });
  await user.ok('PATCH', '/api/tools/get_structured_content', { shape: { show: ['temperature'] } });
  const weather = await testCall(user, 'get_structured_content', { location: 'Chicago' });
  expect(weather.result).toEqual({ temperature: 36 });
  expect(weather.reply.body).toHaveProperty('humidity');
  expect((await testCall(user, 'get_tiny_image')).result.attachments).toEqual([
    { file: expect.stringMatching(/^file_/), name: 'file.png', type: 'image/png', bytes: expect.any(Number) },
  ]);
  for (const resourceType of ['Text', 'Blob']) {
    const { result } = await testCall(user, 'get_resource_reference', { resourceType, resourceId: 2 });
    expect(result.attachments).toMatchObject([{ type: 'resource', text: expect.stringContaining('Resource 2') }]);
  }
  expect((await testCall(user, 'get_resource_links', { count: 2 })).result.attachments[1].uri).toMatch(/^demo:/);
  expect(await testCall(user, 'get_resource_reference', { resourceId: -1 })).toMatchObject({
    status: 'failed',
    error: { code: 'tool_error', detail: expect.stringContaining('-1') },
    credits: 1,
  });
});
