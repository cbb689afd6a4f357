// Imports every operation of the OpenAPI documents in a folder: node bench/openapi-import.ts FOLDER
// Each tool must have a valid definition and schemas, and fill into a valid request with and without optional values.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  type ApiTool,
  apiTool,
  fillRequest,
  type Json,
  type JsonSchema,
  valueText,
} from '../packages/flow/src/index.ts';
import { checkSchema } from '../packages/flow/src/schema/check-json.ts';
import { importOperation, listOperations } from '../packages/importers/src/openapi/index.ts';

const AWKWARD_TEXT = 'a"b&c=d/e?f#g';

function valueFor(schema: JsonSchema): Json {
  const types = [schema.type].flat();
  if (types.includes('array')) return [1, 2].map(() => valueFor((schema.items ?? {}) as JsonSchema));
  if (types.includes('object')) return { key: AWKWARD_TEXT };
  return types.includes('integer') || types.includes('number') ? 7 : types.includes('boolean') || AWKWARD_TEXT;
}

function checkRequest(tool: ApiTool, withOptional: boolean): void {
  const { url, headers, body } = fillRequest(tool, {
    base64: btoa,
    slot(slot, parameter) {
      if (parameter.in === 'host') return valueText(slot, parameter, parameter.example ?? 'https://api.example.com');
      return valueText(slot, parameter, parameter.required || withOptional ? valueFor(parameter.schema) : undefined);
    },
  });
  if (new URL(url).href !== url || /[{}#]|%7B\w+%7D|[?&]$|[?&]&|[^:]\/\//.test(url)) throw new Error(`Bad URL ${url}`);
  const type = new Headers(headers.map(({ name, value }): [string, string] => [name, value])).get('content-type') ?? '';
  if (type.includes('json')) JSON.parse(body ?? '');
  if (type.includes('urlencoded') && !/^(?:[^&=]+=[^&=]*(?:&(?!$)|$))*$/.test(body ?? '')) throw new Error('Bad form');
}

function checkTool(tool: ApiTool): void {
  apiTool.parse(tool);
  for (const { name, schema } of tool.parameters) {
    const fault = JSON.stringify(schema).includes('"$ref"') ? 'It has a $ref' : checkSchema(schema);
    if (fault) throw new Error(`${name}: ${fault}`);
  }
  checkRequest(tool, true);
  checkRequest(tool, false);
}

const [folder] = process.argv.slice(2);
if (!folder) throw new Error('Usage: node bench/openapi-import.ts FOLDER');
const rows = [];
for (const file of readdirSync(folder).filter((name) => /\.(?:json|ya?ml)$/.test(name))) {
  const text = readFileSync(join(folder, file), 'utf8');
  const started = performance.now();
  const operations = await listOperations('usr_test', text);
  const listMs = Math.round(performance.now() - started);
  const row = { file, operations: operations.length, imported: 0, refused: 0, faulty: 0, listMs, largestKB: 0 };
  const times: number[] = [];
  for (const { operation, problem } of operations) {
    if (problem) {
      row.refused++;
      console.log(`refused ${file} ${operation}: ${problem}`);
      continue;
    }
    try {
      const before = performance.now();
      const { tool } = await importOperation('usr_test', text, operation);
      times.push(performance.now() - before);
      checkTool(tool);
      row.imported++;
      row.largestKB = Math.max(row.largestKB, Math.round(JSON.stringify(tool).length / 1000));
    } catch (error) {
      row.faulty++;
      process.exitCode = 1;
      console.log(`FAULTY ${file} ${operation}: ${error}`);
    }
  }
  rows.push({ ...row, medianImportMs: Number(times.sort((a, b) => a - b)[times.length >> 1]?.toFixed(1)) });
}
console.table(rows);
