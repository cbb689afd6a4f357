import { readFileSync } from 'node:fs';
import { apiTool, asText } from '@bridle/flow';
import { expect, test } from 'vitest';
import { parseCurl } from '../curl/parse-curl.ts';
import { anatomy } from './anatomy.ts';
import { publishChecks } from './publish-checks.ts';
import { asSent, refill } from './testing/requests.ts';

const samples = readFileSync(new URL('../curl/testing/curl.jsonl', import.meta.url), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line))
  .filter((sample) => sample.expect);

test.each(samples)(
  '$id comes apart as labelled and goes back together',
  ({ command, secrets, customer, placeholders = [] }) => {
    const request = parseCurl(command);
    const imported = anatomy(request);
    const { parameters } = apiTool.parse(imported.tool);
    const values = (kind) =>
      parameters
        .filter((each) => each.class === kind)
        .map((each) => imported.secrets[each.id] ?? each.placeholder ?? asText(each.example));

    expect(refill(imported)).toEqual(asSent(request));
    expect(values('secret').sort()).toEqual(secrets.toSorted());
    expect(parameters.flatMap((each) => each.placeholder ?? []).sort()).toEqual(placeholders.toSorted());
    for (const secret of Object.values(imported.secrets)) expect(JSON.stringify(imported.tool)).not.toContain(secret);
    const sure = parameters.filter((each) => each.class === 'customer' && !each.unsure);
    expect(values('customer')).toEqual(expect.arrayContaining(customer));
    expect(customer).toEqual(expect.arrayContaining(sure.map((each) => each.placeholder ?? asText(each.example))));
    const checks = publishChecks(imported.tool, { reviewed: true, secrets: new Map(), isPrivateHost: () => false });
    expect(checks.find(({ code }) => code === 'secret_exposed').ok).toBe(true);
  },
);
