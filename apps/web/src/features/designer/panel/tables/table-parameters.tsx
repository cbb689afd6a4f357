import { asText, isJsonObject, parameterSchemas, type ToolSpec } from '@bridle/flow';
import { tableName } from '@bridle/flow/tables';
import { ExternalLink, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { ButtonLink } from '../../../../ui/button-link.tsx';
import { DialogButton } from '../../../../ui/dialog-button.tsx';
import { Section } from '../../../../ui/section.tsx';
import { Select } from '../../../../ui/select.tsx';
import { useChecked } from '../../../flow/draft/draft-context.tsx';
import { NewTableDialog } from '../../../tables/new-table-dialog.tsx';
import { TestChanges } from '../../../tables/test-changes.tsx';
import { useTables } from '../../../tables/use-tables.ts';
import { fillOf, fixedOf } from '../../tool-facts.ts';
import { useNode, useSetting } from '../use-setting.ts';
import { FaultNote, Row, Rows } from '../widgets/row-list.tsx';
import { Parameter, ToolParameters } from '../widgets/tool-parameters.tsx';
import { Conditions } from './conditions.tsx';
import { RowFields } from './row-fields.tsx';

/** The parameters of a tool that uses a table, picked from that table's columns. */
export function TableParameters({ tool }: { tool: ToolSpec }): ReactNode {
  const { id, config } = useNode();
  const fill = useChecked().graph.isAttached(id) ? fillOf(config, tool) : undefined;
  const { data: tables, error } = useTables();
  const [chosen, setTable] = useSetting(['with', 'table']);
  const name = asText(chosen);
  // With a template or a model to name the table, its columns are not known.
  if (fill?.table || (name !== '' && !tableName.safeParse(name).success)) return <ToolParameters tool={tool} />;

  const table = tables?.find((each) => each.name === name);
  const schemas = parameterSchemas(tool);
  const fixed = fixedOf(config);
  const hasConditions = 'where' in schemas && !fill?.where && isJsonObject(fixed.where || {});
  const drawn = ['table', ...(table ? ['rows', 'ignoreOtherFields', hasConditions && 'where'] : [])];
  const others = [...new Set([...Object.keys(table ? schemas : {}), ...Object.keys(fixed)])].filter(
    (each) => !drawn.includes(each),
  );
  return (
    <Section
      title="Parameters"
      actions={fill && <span className="text-text-3">The model fills {Object.keys(fill).length || 'none'}</span>}
    >
      <Rows>
        <Row label="table">
          <div className="grid grid-cols-[minmax(0,1fr)_auto_auto] items-center gap-1">
            <Select
              aria-label="Table"
              placeholder="Choose a table…"
              value={name}
              options={tables?.map((each) => each.name) ?? []}
              onChange={setTable}
            />
            {table && (
              <ButtonLink
                variant="ghost"
                icon={ExternalLink}
                aria-label={`Open ${name}`}
                target="_blank"
                to="/tables/$name"
                params={{ name }}
              />
            )}
            <DialogButton needs="publish" iconOnly={Plus} label="New table">
              {(close) => <NewTableDialog name={table ? '' : name} onMade={setTable} onClose={close} />}
            </DialogButton>
          </div>
          {!table && (error || (tables && name)) && (
            <p role="alert" className="text-sm text-failed">
              {error?.message ?? `There is no table "${name}". Create it, or choose another.`}
            </p>
          )}
          <FaultNote path={['with', 'table']} />
          {table && <TestChanges table={table} />}
        </Row>
        {table && hasConditions && <Conditions tool={tool} fill={fill} table={table} />}
        {table && 'rows' in schemas && <RowFields tool={tool} fill={fill} table={table} />}
        {others.map((each) => (
          <Parameter key={each} tool={tool} name={each} schema={schemas[each] ?? {}} fill={fill} />
        ))}
      </Rows>
    </Section>
  );
}
