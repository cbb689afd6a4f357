import { topicNames, topicOf } from '../../apps/server/src/platform/http/route-topics.ts';
import { type Route, routes } from '../../packages/api/src/index.ts';
import { blocks, code, contents, table } from './markdown.ts';
import { fieldNames, inputOf, type Schema } from './schema-table.ts';

const callers: Partial<Record<Route['permission'], string>> = {
  admin: 'Admin',
  public: 'No key',
  site: 'Website’s token',
};

function outline(schema: Schema): string {
  const choices = schema.anyOf ?? schema.oneOf;
  if (choices) return choices.map(outline).join(' or ');
  return schema.properties ? code(`{${fieldNames(schema).join(', ')}}`) : 'JSON';
}

function row([name, { summary, permission, takesLimitedKey, query, body }]: [string, Route]): string[] {
  const takes = [query && code(`?${Object.keys(query.shape).join(' &')}`), body && outline(inputOf(body))];
  return [
    code(name),
    summary,
    takes.filter(Boolean).join(', '),
    takesLimitedKey ? 'Limited key too' : (callers[permission] ?? ''),
  ];
}

/** Every route of the HTTP API, by topic. */
export function routeReference(): string {
  const byTopic = Map.groupBy(Object.entries<Route>(routes), ([name]) => topicOf(name.split(' ')[1] ?? ''));
  const topics = topicNames.filter((topic) => byTopic.has(topic));
  return blocks(
    '# HTTP routes',
    'A route needs a full key or a session, unless it says otherwise. A field with `?` after it may be left out. ' +
      '[The HTTP API](../api.md) has the conventions, and says where each field’s type and each answer are described.',
    contents(topics),
    ...topics.map((topic) =>
      blocks(`## ${topic}`, table(['Route', 'Does', 'Takes', 'Caller'], byTopic.get(topic)?.map(row) ?? [])),
    ),
  );
}
