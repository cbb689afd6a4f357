import type { Table } from '@bridle/api';
import { isJsonObject } from '@bridle/flow';
import { splitWhereField, type TableColumn, type WhereOperator, whereField } from '@bridle/flow/tables';
import type { ReactNode } from 'react';
import { AddButton } from '../../../../ui/add-button.tsx';
import { Select } from '../../../../ui/select.tsx';
import { operatorsFor } from '../../../tables/cell-text.ts';
import { useConfigEdit, useSetting } from '../use-setting.ts';
import { filledKeys } from '../widgets/parameter-edits.ts';
import { FaultNote, Row } from '../widgets/row-list.tsx';
import { PlaceMenu, PlaceValue, type ToolProps } from './place-editor.tsx';
import { type Place, schemaFor, withFieldRenamed, withPlace } from './table-edits.ts';

/** The conditions in `where`, each a column, an operator and a value. */
export function Conditions({ tool, fill, table }: ToolProps & { table: Table }): ReactNode {
  const edit = useConfigEdit();
  const [where] = useSetting(['with', 'where']);
  const fixed = isJsonObject(where) ? where : {};
  const fields = [...Object.keys(fixed), ...filledKeys(fill ?? {}, 'where').map((path) => path.slice('where.'.length))];
  const isFree = (column: TableColumn, operator: WhereOperator): boolean =>
    !fields.includes(whereField(column.name, operator));
  const freeOperator = (column: TableColumn): WhereOperator | undefined =>
    operatorsFor(column.type).find(({ value }) => isFree(column, value))?.value;

  function change(
    before: string | undefined,
    column: TableColumn | undefined,
    operator = column && freeOperator(column),
  ): void {
    if (!column || !operator) return;
    const field = whereField(column.name, operator);
    const schema = schemaFor(column, operator);
    const old = before === undefined ? '' : fixed[before];
    const value = schema.type === 'boolean' ? true : typeof old === 'boolean' ? '' : old;
    edit((config) => {
      const renamed = before === undefined ? config : withFieldRenamed(config, before, field);
      return withPlace(renamed, tool, ['where', field], old === undefined ? { schema } : { value });
    });
  }

  return (
    <>
      {[...fields.entries()].map(([index, field]) => {
        const [name, operator] = splitWhereField(field, table.columns);
        const column = table.columns.find((each) => each.name === name);
        const props = {
          tool,
          fill,
          place: ['where', field] as Place,
          schema: column ? schemaFor(column, operator) : {},
        };
        const operators = operatorsFor(column?.type ?? 'number').map((each) => ({
          ...each,
          disabled: !column || (each.value !== operator && !isFree(column, each.value)),
        }));
        return (
          <Row key={index} label={`Condition ${index + 1}`}>
            <div className="flex items-center justify-between text-sm font-semibold">
              {index === 0 ? 'Where' : 'And'}
              <PlaceMenu {...props} unsetLabel="Remove the condition" />
            </div>
            <div className="grid grid-cols-2 gap-1">
              <Select
                aria-label="Column"
                value={name}
                options={table.columns.map((each) => each.name)}
                onChange={(next) =>
                  change(
                    field,
                    table.columns.find((each) => each.name === next),
                  )
                }
              />
              <Select
                aria-label="Operator"
                value={operator}
                options={operators}
                onChange={(next) => change(field, column, next)}
              />
            </div>
            <PlaceValue {...props} />
            {!column && <p className="text-sm text-failed">The table has no column "{name}".</p>}
          </Row>
        );
      })}
      <Row label="Conditions">
        {fields.length === 0 && (
          <p className="text-sm text-text-3">
            With no condition, it {tool.effect ? 'fails, and deletes nothing' : 'finds every row'}.
          </p>
        )}
        <AddButton
          variant="ghost"
          className="px-1!"
          onClick={() =>
            change(undefined, table.columns.find((column) => isFree(column, '=')) ?? table.columns.find(freeOperator))
          }
        >
          Add a condition
        </AddButton>
        <FaultNote path={['with', 'where']} shown={fields} />
      </Row>
    </>
  );
}
