import { z } from 'zod';
import { anyJson, asText, type JsonObject, jsonObject } from '../json/json.ts';
import { limits } from '../limits.ts';
import { guessStatement, parameterNames, type Statement } from '../sql/statement.ts';
import { defineTool } from './tool-spec.ts';

const values = z.union([jsonObject, z.array(anyJson)]);

const statementOf = ({ query }: JsonObject): Statement => guessStatement(asText(query));

export const sql = defineTool({
  name: 'sql',
  title: 'SQL',
  description: 'Runs a query on a PostgreSQL or MySQL database, and returns its rows.',
  icon: 'database',
  schema: z.strictObject({
    query: z.string().max(limits.sqlCharacters).describe('One statement. Write :name where a value goes.'),
    params: values.optional().describe('The value of each :name, or a list for $1 or ?.'),
    rows: z
      .array(values)
      .max(limits.sqlRows)
      .optional()
      .describe(
        'Runs the statement for each of these, in one transaction. Each gives the values that params does not.',
      ),
  }),
  resultFields: ['rows', 'count'],
  timeout: 30,
  connectors: ['postgres', 'mysql'],
  bringsText: true,
  takes: ['customer'],
  authorOnly: { query: 'Write :name in the query, and give its value in params.' },
  example: { query: 'select 1 + 1 as sum' },
  effect: (given) => statementOf(given).effect,
  namedValues: (fixed) => ({
    under: 'params',
    names: parameterNames(statementOf(fixed)),
    alsoFrom: 'rows',
  }),
  check(fixed) {
    const detail = fixed.query !== undefined && statementOf(fixed).fault;
    return detail ? [{ path: ['query'], detail }] : [];
  },
  summary: ({ query }) => asText(query).slice(0, 200).replace(/\s+/g, ' ').trim(),
});
