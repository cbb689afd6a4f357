import { type NodeSpec, stepPolicy } from '../../packages/flow/src/nodes/node-spec.ts';
import { nodeSpecs } from '../../packages/flow/src/nodes/registry.ts';
import { blocks, code, contents } from './markdown.ts';
import { fieldTable, inputOf } from './schema-table.ts';

const policyFields = Object.keys(stepPolicy);

function section([kind, spec]: [string, NodeSpec]): string {
  const config = inputOf(spec.config);
  const hasPolicy = policyFields.every((name) => config.properties?.[name]);
  const ports = spec.ports({}).map(({ id }) => code(id));
  const facts = [
    `**${spec.title}.** ${spec.description}`,
    ports.length > 0 && `Ports: ${ports.join(', ')}.`,
    spec.passFields && `The nodes inside read ${spec.passFields.map(code).join(', ')} under its id.`,
    spec.isCallable && 'An agent can call it.',
    hasPolicy && 'It also takes [`retry` and `timeout`](#retry-and-timeout).',
  ];
  return blocks(`## ${code(kind)}`, facts.filter(Boolean).join(' '), fieldTable(config, hasPolicy ? policyFields : []));
}

/** Each kind of node, with its ports and its config. */
export function nodeReference(): string {
  const specs = Object.entries<NodeSpec>(nodeSpecs);
  return blocks(
    '# Node kinds',
    'The `config` of each kind. [Flows](../flows.md) has the file, each kind’s value, and the rules of a run.',
    contents(specs.map(([kind]) => code(kind))),
    ...specs.map(section),
    '## Retry and timeout',
    fieldTable({ properties: inputOf(nodeSpecs.set.config).properties }, ['value']),
    'In `retry`:',
    fieldTable(inputOf(stepPolicy.retry.unwrap())),
  );
}
