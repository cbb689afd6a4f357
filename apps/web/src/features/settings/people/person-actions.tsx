import type { OneTimeLink, Person } from '@bridle/api';
import {
  Coins,
  Ellipsis,
  KeyRound,
  type LucideIcon,
  Shield,
  ShieldOff,
  Smartphone,
  Trash2,
  UserCheck,
  UserX,
} from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { api } from '../../../api.ts';
import { refresh } from '../../../shell/refresh.ts';
import { ConfirmDialog } from '../../../ui/confirm-dialog.tsx';
import { IconButton } from '../../../ui/icon-button.tsx';
import { Menu, MenuItem } from '../../../ui/menu.tsx';
import { useAccount } from '../../auth/session.ts';
import { GrantDialog } from './grant-dialog.tsx';
import { RemoveDialog } from './remove-dialog.tsx';

interface Action {
  label: string;
  icon: LucideIcon;
  consequence: string;
  isOffered: boolean;
  danger?: boolean;
  run: () => Promise<void>;
}

interface PersonActionsProps {
  person: Person;
  onLink: (made: OneTimeLink) => void;
}

function actionsFor(
  { person: { id, admin, disabled, secondFactor }, onLink }: PersonActionsProps,
  isSelf: boolean,
): Action[] {
  const change = (body: Partial<Pick<Person, 'admin' | 'disabled'>>) => async (): Promise<void> => {
    await api.call('PATCH /api/accounts/:id', { id, body });
    // One's own role decides what the whole app shows.
    if (isSelf) location.assign('/');
    else await refresh('GET /api/accounts', 'GET /api/invites', 'GET /api/providers');
  };
  return [
    {
      label: 'Make admin',
      icon: Shield,
      isOffered: !admin,
      consequence: 'They can then manage people, credits and the server’s settings, and reset anyone’s password.',
      run: change({ admin: true }),
    },
    {
      label: 'Make member',
      icon: ShieldOff,
      isOffered: admin,
      consequence:
        'Their open invites are withdrawn. In a workspace that is theirs alone, providers are no longer shared, and any on a private address stops working.',
      run: change({ admin: false }),
    },
    {
      label: 'Reset password',
      icon: KeyRound,
      isOffered: !isSelf && !disabled,
      danger: true,
      consequence:
        'Their password and sessions end now, and you get a link that sets a new one. If there is a mail server, it is mailed to them too. Their API keys keep working.',
      run: async () => onLink(await api.call('POST /api/accounts/:id/reset', { id })),
    },
    {
      label: 'Reset second factor',
      icon: Smartphone,
      isOffered: !isSelf && secondFactor,
      danger: true,
      consequence: 'Their authenticator app and recovery codes stop working, and their password alone signs them in.',
      run: () => api.call('DELETE /api/accounts/:id/second-factor', { id }).then(() => refresh('GET /api/accounts')),
    },
    {
      label: 'Disable',
      icon: UserX,
      isOffered: !disabled,
      danger: true,
      consequence:
        'Their sessions and full keys stop now. Shared workspaces go on. One with no other enabled member rests: its endpoints stop, and its unfinished runs are cancelled. Nothing is deleted.',
      run: change({ disabled: true }),
    },
    {
      label: 'Enable',
      icon: UserCheck,
      isOffered: disabled,
      consequence: 'Their password, keys and endpoints work again.',
      run: change({ disabled: false }),
    },
  ];
}

/** What an admin can do to one account. Each action says what follows before it is taken. */
export function PersonActions(props: PersonActionsProps): ReactNode {
  const { person } = props;
  const actions = actionsFor(props, useAccount().id === person.id).filter(({ isOffered }) => isOffered);
  const [asked, setAsked] = useState<Action>();
  const [granting, setGranting] = useState(false);
  const [removing, setRemoving] = useState(false);
  return (
    <>
      <Menu trigger={<IconButton size="sm" icon={Ellipsis} label={`Actions for ${person.email}`} />}>
        <MenuItem
          icon={Coins}
          disabled={person.balance === null || !person.hasOwnWorkspace}
          onSelect={() => setGranting(true)}
        >
          Grant credits
        </MenuItem>
        {actions.map((action) => (
          <MenuItem key={action.label} icon={action.icon} danger={action.danger} onSelect={() => setAsked(action)}>
            {action.label}
          </MenuItem>
        ))}
        <MenuItem icon={Trash2} danger onSelect={() => setRemoving(true)}>
          Remove
        </MenuItem>
      </Menu>
      {removing && <RemoveDialog person={person} onClose={() => setRemoving(false)} />}
      {granting && <GrantDialog person={person} onClose={() => setGranting(false)} />}
      {asked && (
        <ConfirmDialog
          danger={asked.danger}
          onOpenChange={() => setAsked(undefined)}
          title={`${asked.label}: ${person.email}`}
          description={asked.consequence}
          confirmLabel={asked.label}
          onConfirm={asked.run}
        />
      )}
    </>
  );
}
