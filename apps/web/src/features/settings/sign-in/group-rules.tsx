import type { GroupRule, Role, SsoFields, SsoSummary } from '@bridle/api';
import { Plus, UsersRound } from 'lucide-react';
import type { ReactNode } from 'react';
import { Card } from '../../../ui/card.tsx';
import { DialogButton } from '../../../ui/dialog-button.tsx';
import { Field } from '../../../ui/field.tsx';
import { FormDialog } from '../../../ui/form-dialog.tsx';
import { Input } from '../../../ui/input.tsx';
import { RemoveButton } from '../../../ui/remove-button.tsx';
import { Segmented } from '../../../ui/segmented.tsx';
import { Select } from '../../../ui/select.tsx';
import { useFields } from '../../../ui/use-fields.ts';
import { roleLabels } from '../../workspaces/roles.ts';
import { useWorkspaces } from '../../workspaces/use-workspace.ts';
import { SettingRow } from '../setting-row.tsx';
import { changeSso } from './change-sso.ts';

/** A group has one role in a workspace. */
function without(rules: GroupRule[], { group, workspace }: GroupRule): GroupRule[] {
  return rules.filter((rule) => rule.group !== group.trim() || rule.workspace !== workspace);
}

function RuleDialog({ onClose }: { onClose: () => void }): ReactNode {
  const owned = useWorkspaces().filter(({ role }) => role === 'owner');
  const { values, change, bind } = useFields({ group: '', workspace: '', role: 'editor' as Role });
  return (
    <FormDialog
      title="Add a rule"
      submitLabel="Add"
      submitButton={{ disabled: !values.workspace }}
      onSubmit={() => changeSso(({ rules }) => ({ rules: [...without(rules, values), values] }))}
      onClose={onClose}
    >
      <Field label="Group" hint="Exactly as the provider sends it: Okta’s name, Keycloak’s path or Entra’s object id.">
        <Input mono required {...bind('group')} />
      </Field>
      <Field label="Workspace" hint="One that you own.">
        <Select
          value={values.workspace}
          onChange={(workspace) => change({ workspace })}
          options={owned.map(({ id, name }) => ({ value: id, label: name }))}
        />
      </Field>
      <Field label="Role">
        <Segmented
          className="justify-self-start"
          value={values.role}
          onChange={(role) => change({ role })}
          options={roleLabels}
        />
      </Field>
    </FormDialog>
  );
}

/** Which groups join which workspaces. */
export function GroupRules({
  settings: { rules },
  workspaceNames,
}: { settings: SsoFields } & Pick<SsoSummary, 'workspaceNames'>): ReactNode {
  const add = (
    <DialogButton size="sm" icon={Plus} label="Add a rule">
      {(close) => <RuleDialog onClose={close} />}
    </DialogButton>
  );
  return (
    <Card title="Groups" actions={add}>
      <p className="px-4 py-3 text-text-3 not-last:border-b">
        At each single sign-on, a person joins the workspaces that their groups give them, and leaves those that they no
        longer do.
      </p>
      {rules.length > 0 && (
        <ul aria-label="Group rules">
          {rules.map((rule) => (
            <SettingRow
              key={JSON.stringify(rule)}
              icon={UsersRound}
              title={rule.group}
              detail={`${roleLabels[rule.role]} in ${workspaceNames[rule.workspace]}`}
              actions={
                <RemoveButton
                  name={`the rule for ${rule.group}`}
                  consequence="Those who joined by it leave the workspace at their next single sign-on."
                  onConfirm={() => changeSso((now) => ({ rules: without(now.rules, rule) }))}
                />
              }
            />
          ))}
        </ul>
      )}
    </Card>
  );
}
