import type { Table } from '@bridle/api';
import { isJsonObject, type JsonObject, parameterSchemas } from '@bridle/flow';
import type { ReactNode } from 'react';
import { Checkbox } from '../../../../ui/checkbox.tsx';
import { Segmented } from '../../../../ui/segmented.tsx';
import { typeLabels } from '../../../tables/cell-text.ts';
import { useConfigEdit, useSetting } from '../use-setting.ts';
import { filledKeys, withSource } from '../widgets/parameter-edits.ts';
import { Row } from '../widgets/row-list.tsx';
import { Parameter } from '../widgets/tool-parameters.tsx';
import { PlaceMenu, PlaceValue, type ToolProps } from './place-editor.tsx';
import { type Place, schemaFor, withPlace } from './table-edits.ts';

/** What is saved: one row, column by column, or a list from an earlier step. */
export function RowFields({ tool, fill, table }: ToolProps & { table: Table }): ReactNode {
  const edit = useConfigEdit();
  const [rows] = useSetting(['with', 'rows']);
  const [ignoresOthers, setIgnoresOthers] = useSetting(['with', 'ignoreOtherFields']);
  const filled = filledKeys(fill ?? {}, 'rows').map((path) => path.slice('rows.'.length));
  const isOneRow = isJsonObject(rows) || filled.length > 0;
  const given = [...Object.keys(isJsonObject(rows) ? rows : {}), ...filled];

  function switchTo(mode: 'one' | 'list'): void {
    edit((config): JsonObject => {
      const cleared = withSource(config, tool, 'rows', 'author', fill !== undefined);
      return mode === 'one' ? withPlace(cleared, tool, ['rows', table.key], { value: '' }) : cleared;
    });
  }

  return (
    <>
      <Row label="Rows to save">
        <Segmented
          aria-label="What it saves"
          className="*:flex-1"
          value={isOneRow ? 'one' : 'list'}
          options={{ one: 'One row', list: 'A list of rows' }}
          onChange={switchTo}
        />
      </Row>
      {isOneRow ? (
        [...new Set([...table.columns.map(({ name }) => name), ...given])].map((name) => {
          const column = table.columns.find((each) => each.name === name);
          const props = { tool, fill, place: ['rows', name] as Place, schema: column ? schemaFor(column) : {} };
          return (
            <Row key={name} label={name}>
              <div className="flex items-center gap-1.5">
                <span className="truncate font-mono text-sm font-semibold">{name}</span>
                <span className="flex-1 text-xs whitespace-nowrap text-text-3">
                  {column && typeLabels[column.type]}
                  {name === table.key && ', the key'}
                </span>
                <PlaceMenu {...props} unsetLabel="Not set" />
              </div>
              <PlaceValue {...props} />
              {!column && <p className="text-sm text-failed">The table has no such column.</p>}
              {name === table.key && !given.includes(name) && (
                <p className="text-sm text-failed">The key must be set.</p>
              )}
            </Row>
          );
        })
      ) : (
        <>
          <Parameter
            tool={tool}
            fill={fill}
            name="rows"
            schema={{
              ...parameterSchemas(tool).rows,
              description: `Objects with the fields ${table.columns.map(({ name }) => name).join(', ')}.`,
            }}
          />
          <Row label="Other fields">
            <Checkbox
              label="Allow fields that are not columns, and do not store them"
              checked={ignoresOthers === true}
              onChange={(isOn) => setIgnoresOthers(isOn || undefined)}
            />
          </Row>
        </>
      )}
    </>
  );
}
