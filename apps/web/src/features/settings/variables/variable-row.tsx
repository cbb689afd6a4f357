import type { Variable, VariableUser } from '@bridle/api';
import { asText } from '@bridle/flow';
import { Link } from '@tanstack/react-router';
import { Braces, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { api } from '../../../api.ts';
import { formatDayAndTime } from '../../../format.ts';
import { Chip } from '../../../ui/chip.tsx';
import { CopyButton } from '../../../ui/copy-button.tsx';
import { DialogButton } from '../../../ui/dialog-button.tsx';
import { Notice } from '../../../ui/notice.tsx';
import { RemoveButton } from '../../../ui/remove-button.tsx';
import { SettingRow } from '../setting-row.tsx';
import { UsedBy } from './used-by.tsx';
import { VariableDialog } from './variable-dialog.tsx';

interface VariableRowProps {
  variable: Variable;
  /** Undefined until that is known. */
  users: VariableUser[] | undefined;
  refusedSecrets?: string[];
}

/** One variable, with its value and what uses it. */
export function VariableRow({ variable, users, refusedSecrets = [] }: VariableRowProps): ReactNode {
  const { name, value, updatedBy, updatedAt } = variable;
  const consequence = users?.some(({ live }) => live)
    ? 'Something live uses it, so it can go only once you have taken it out there.'
    : 'Drafts and earlier versions that read it cannot be tested or published until it is set again.';
  return (
    <SettingRow
      icon={Braces}
      title={<code className="font-mono">{name}</code>}
      labels={typeof value !== 'string' && <Chip>JSON</Chip>}
      detail={
        <>
          <p className="line-clamp-3 whitespace-pre-wrap font-mono text-text">{asText(value) || '""'}</p>
          {users && (
            <>
              <UsedBy users={users} /> ·{' '}
            </>
          )}
          {updatedBy} · {formatDayAndTime(updatedAt)}
        </>
      }
      actions={
        <>
          <DialogButton size="sm" needs="publish" aria-label={`Change ${name}`} label="Change">
            {(close) => <VariableDialog stored={variable} onClose={close} />}
          </DialogButton>
          <CopyButton text={`{{ vars.${name} }}`} label={`Copy {{ vars.${name} }}`} />
          <RemoveButton
            needs="publish"
            name={name}
            consequence={consequence}
            onConfirm={() => api.call('DELETE /api/variables/:name', { name })}
            listedBy="GET /api/variables"
          />
        </>
      }
    >
      {refusedSecrets.length > 0 && (
        <Notice tone="waiting">
          {refusedSecrets.join(', ')} may not go to this origin, so the calls that need it are refused. Store it for
          this origin under{' '}
          <Link to="/settings/$section" params={{ section: 'secrets' }} className="link">
            Secrets
          </Link>
          .
        </Notice>
      )}
    </SettingRow>
  );
}

/** A variable that something uses, and that has no value here. */
export function UnsetRow({ name, users }: { name: string; users: VariableUser[] }): ReactNode {
  return (
    <SettingRow
      icon={Braces}
      title={<code className="font-mono">{name}</code>}
      labels={
        <Chip tone="waiting" icon={TriangleAlert}>
          Not set
        </Chip>
      }
      detail={<UsedBy users={users} />}
      actions={
        <DialogButton size="sm" needs="publish" aria-label={`Set ${name}`} label="Set">
          {(close) => <VariableDialog name={name} onClose={close} />}
        </DialogButton>
      }
    />
  );
}
