import { type OneTimeLink, role } from '@bridle/api';
import { Plus } from 'lucide-react';
import { Fragment, type ReactNode, useState } from 'react';
import { Card } from '../../ui/card.tsx';
import { DialogButton } from '../../ui/dialog-button.tsx';
import { QueryBoundary } from '../../ui/query-boundary.tsx';
import { LinkDialog } from '../settings/people/link-dialog.tsx';
import { SettingsSection } from '../settings/settings-section.tsx';
import { AddMemberDialog } from './add-member-dialog.tsx';
import { MemberRow } from './member-row.tsx';
import { roleDescriptions, roleLabels } from './roles.ts';
import { useMembers } from './use-members.ts';
import { useWorkspace } from './use-workspace.ts';

/** Who is in the open workspace, and what each may do. */
export function MembersSection(): ReactNode {
  const { name, onlyOwnersPublish } = useWorkspace();
  const [invite, setInvite] = useState<OneTimeLink>();
  return (
    <SettingsSection
      title="Members"
      description={`Who works in ${name}. A change holds at once.`}
      action={
        <DialogButton needs="manage" variant="primary" icon={Plus} label="Add member">
          {(close) => <AddMemberDialog onInvited={setInvite} onClose={close} />}
        </DialogButton>
      }
    >
      <Card>
        <QueryBoundary query={useMembers()}>
          {(members) => (
            <ul aria-label="Members">
              {members.map((member) => (
                <MemberRow key={member.email} member={member} />
              ))}
            </ul>
          )}
        </QueryBoundary>
      </Card>
      <Card padded title="Roles">
        <dl className="grid grid-cols-[auto_minmax(0,1fr)] gap-x-6 gap-y-1.5">
          {role.options.map((each) => (
            <Fragment key={each}>
              <dt className="font-medium">{roleLabels[each]}</dt>
              <dd className="text-text-2">{roleDescriptions(onlyOwnersPublish)[each]}</dd>
            </Fragment>
          ))}
        </dl>
      </Card>
      {invite && <LinkDialog made={invite} onClose={() => setInvite(undefined)} />}
    </SettingsSection>
  );
}
