import { triggerKinds, triggerSpecOf } from '../../packages/flow/src/triggers/registry.ts';
import { triggerFields } from '../../packages/flow/src/triggers/trigger-fields.ts';
import { blocks, code } from './markdown.ts';
import { fieldTable, inputOf, type Schema } from './schema-table.ts';

const sharedFields = Object.keys(triggerFields);

function section(schema: Schema): string {
  const kind = schema.properties?.kind;
  return blocks(`## ${code(String(kind?.const))}`, kind?.description, fieldTable(schema, ['kind', ...sharedFields]));
}

/** Each kind of trigger, with its fields. */
export function triggerReference(): string {
  const kinds = triggerKinds.map((kind) => inputOf(triggerSpecOf(kind).schema));
  const guides = triggerKinds.flatMap((kind) => {
    const { guide } = triggerSpecOf(kind);
    return guide ? `[${kind}s](../${guide})` : [];
  });
  const [first = {}] = kinds;
  const ownFields = Object.keys(first.properties ?? {}).filter((name) => !sharedFields.includes(name));
  return blocks(
    '# Triggers',
    'They stand in the start node’s `triggers`, and only those of the live version count. ' +
      `There is a page each for ${new Intl.ListFormat('en-GB').format(guides)}.`,
    'Every trigger has its `kind`, and:',
    fieldTable(first, ownFields),
    ...kinds.map(section),
  );
}
