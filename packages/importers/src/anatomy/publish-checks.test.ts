import { expect, test } from 'vitest';
import { anatomy } from './anatomy.ts';
import { publishChecks } from './publish-checks.ts';
import { pasted } from './testing/requests.ts';

const key = 'Zq7Lm2Xv9Rt4Kp8Wn3Yb6Hd5';
const plain = 'http://api.example.com';

function failures(changes, context = {}) {
  const url = 'https://api.example.com/users/7/sessions/12?expand=items&q=tea';
  const { tool } = anatomy(pasted({ url, headers: [{ name: 'X-Api-Key', value: key }] }));
  Object.assign(tool, { description: 'Looks up a session.' }, changes.tool);
  for (const parameter of tool.parameters) {
    Object.assign(parameter, parameter.class === 'secret' && { secret: 'SHOP' }, changes[parameter.name]);
  }
  const secrets = new Map([['SHOP', ['https://api.example.com', plain]]]);
  const checks = publishChecks(tool, { reviewed: true, secrets, isPrivateHost: () => false, ...context });
  expect(checks).toHaveLength(12);
  expect(JSON.stringify(checks)).not.toContain(key);
  return checks.filter(({ ok }) => !ok).map(({ code }) => code);
}

test.each([
  [[], {}],
  [['unreviewed'], {}, { reviewed: false }],
  [['unfilled'], { expand: { example: undefined, placeholder: '{{x}}' } }],
  [['unfilled'], { user_id: { field: undefined } }],
  [['unfilled'], { origin: { example: 'https://api.example.com/v1' } }],
  [['secret_missing'], {}, { secrets: new Map() }],
  [['secret_exposed'], { expand: { example: key } }],
  [['secret_exposed'], { q: { example: [{ password: 'tiger' }] } }],
  [['secret_exposed'], { q: { description: `Such as ghp_${key}` } }],
  [['model_host', 'secret_origin'], { origin: { class: 'ai' } }],
  [['secret_origin'], { origin: { example: 'https://other.example.com' } }],
  [['plain_http'], { origin: { example: plain } }],
  [[], { origin: { example: plain } }, { isPrivateHost: () => true }],
  [['no_description'], { tool: { description: ' ' } }],
  [['vague_parameter'], { segment_1: { class: 'ai' } }],
  [[], { segment_1: { class: 'ai', description: 'The kind of account.' } }],
  [['duplicate_argument'], { q: { argument: 'session_id' } }],
])('fails %j for %j', (codes, changes, context = {}) => {
  expect(failures(changes, context)).toEqual(codes);
});
