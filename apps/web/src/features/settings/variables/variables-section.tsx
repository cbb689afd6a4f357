import type { Variable, VariableUse } from '@bridle/api';
import { Braces, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { Card } from '../../../ui/card.tsx';
import { CodeBlock } from '../../../ui/code-block.tsx';
import { DialogButton } from '../../../ui/dialog-button.tsx';
import { EmptyState } from '../../../ui/empty-state.tsx';
import { Notice } from '../../../ui/notice.tsx';
import { QueryBoundary } from '../../../ui/query-boundary.tsx';
import { useApi } from '../../../use-api.ts';
import { SettingsSection } from '../settings-section.tsx';
import { useVariables } from './use-variables.ts';
import { VariableDialog } from './variable-dialog.tsx';
import { UnsetRow, VariableRow } from './variable-row.tsx';

function VariableList({ variables, uses }: { variables: Variable[]; uses: VariableUse[] | undefined }): ReactNode {
  const names = new Set(variables.map(({ name }) => name));
  const unset = uses?.filter(({ name }) => !names.has(name)) ?? [];
  const useOf = new Map(uses?.map((use) => [use.name, use]));
  if (variables.length + unset.length === 0)
    return (
      <EmptyState icon={Braces} title="No variables yet">
        Keep an address or a threshold here, and the same flow works in staging and in production.
      </EmptyState>
    );
  return (
    <ul aria-label="Variables">
      {unset.map(({ name, usedBy }) => (
        <UnsetRow key={name} name={name} users={usedBy} />
      ))}
      {variables.map((variable) => (
        <VariableRow
          key={variable.name}
          variable={variable}
          users={uses && (useOf.get(variable.name)?.usedBy ?? [])}
          refusedSecrets={useOf.get(variable.name)?.refusedSecrets}
        />
      ))}
    </ul>
  );
}

/** What differs between workspaces, and is no secret. */
export function VariablesSection(): ReactNode {
  const variables = useVariables();
  // Any edit of a flow or a tool may change it.
  const uses = useApi('GET /api/variable-uses', {}, { gcTime: 0 });
  return (
    <SettingsSection
      title="Variables"
      description="What differs between workspaces and is no secret. A change is live at once."
      action={
        <DialogButton variant="primary" needs="publish" icon={Plus} label="Add variable">
          {(close) => <VariableDialog onClose={close} />}
        </DialogButton>
      }
    >
      {uses.error && <Notice tone="failed">What uses these could not be read: {uses.error.message}</Notice>}
      <Card>
        <QueryBoundary query={variables}>
          {(items) => <VariableList variables={items} uses={uses.data?.items} />}
        </QueryBoundary>
      </Card>
      <Card padded title="Using a variable">
        <p className="text-text-2">
          Any template can read one. It can also be the origin of an API tool or an MCP server. A secret still goes only
          to its own origins.
        </p>
        <CodeBlock code="{{ vars.SHOP_URL }}/orders/{{ input.id }}" />
      </Card>
    </SettingsSection>
  );
}
