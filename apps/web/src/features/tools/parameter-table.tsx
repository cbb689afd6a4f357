import {
  asText,
  isFileSchema,
  isJsonObject,
  type Json,
  type JsonSchema,
  parameterSchemas,
  type ToolSpec,
} from '@bridle/flow';
import type { ReactNode } from 'react';
import { Cell, Row, Table } from '../../ui/table.tsx';

function typeName(schema: Json | undefined): string {
  if (!isJsonObject(schema)) return 'any';
  if (isFileSchema(schema)) return 'file';
  if (Array.isArray(schema.anyOf)) return schema.anyOf.map(typeName).join(' or ');
  if (schema.type === 'array') return `list of ${typeName(schema.items)}`;
  return [schema.type ?? 'any'].flat().join(' or ');
}

function describe({ description, enum: choices }: JsonSchema): string {
  return [asText(description), Array.isArray(choices) ? `One of ${choices.map(asText).join(', ')}.` : ''].join(' ');
}

/** What a tool takes, read from its schema. */
export function ParameterTable({ spec }: { spec: ToolSpec }): ReactNode {
  const required = [spec.parameters.required].flat();
  return (
    <Table aria-label="Parameters" columns={['Name', 'Type', 'Default', 'Description']}>
      {Object.entries(parameterSchemas(spec)).map(([name, schema]) => (
        <Row key={name} className="text-sm text-text-2">
          <Cell mono className="font-semibold text-text">
            {name}
          </Cell>
          <Cell>{typeName(schema)}</Cell>
          {schema.default !== undefined ? (
            <Cell mono>{JSON.stringify(schema.default)}</Cell>
          ) : (
            <Cell className={required.includes(name) ? 'font-medium text-text' : 'text-text-3'}>
              {required.includes(name) ? 'Required' : 'Optional'}
            </Cell>
          )}
          <Cell className="py-2">{describe(schema)}</Cell>
        </Row>
      ))}
    </Table>
  );
}
