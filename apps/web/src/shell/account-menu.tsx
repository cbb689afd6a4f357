import { useNavigate } from '@tanstack/react-router';
import { BookOpen, Coins, LogOut } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { signOut, useAccount } from '../features/auth/session.ts';
import { hasUnsavedWork, SignOutDialog } from '../features/auth/sign-out-dialog.tsx';
import { plural } from '../format.ts';
import { Menu, MenuItem, MenuLabel, MenuSeparator } from '../ui/menu.tsx';
import { OnlyWith } from '../ui/needs.tsx';
import { toastFailure } from '../ui/toast.tsx';
import { useApi } from '../use-api.ts';
import { setTheme, useTheme } from './theme.ts';
import { themeOptions } from './theme-options.ts';

function CreditsItem(): ReactNode {
  const navigate = useNavigate();
  const { data } = useApi('GET /api/credits');
  const figure =
    data &&
    (data.balance === null ? `${plural(data.spent, 'credit')} spent` : `${plural(data.balance, 'credit')} left`);
  return (
    <MenuItem icon={Coins} onSelect={() => navigate({ to: '/usage/ledger' })}>
      {figure ?? 'Credits'}
    </MenuItem>
  );
}

/** The avatar at the foot of the rail, with the workspace's credits, the theme and the way out. */
export function AccountMenu(): ReactNode {
  const { email } = useAccount();
  const theme = useTheme();
  const navigate = useNavigate();
  const [isAsking, setAsking] = useState(false);

  function askOrSignOut(): void {
    if (hasUnsavedWork()) setAsking(true);
    else signOut().catch(toastFailure);
  }

  const avatar = (
    <button
      type="button"
      aria-label="Account"
      className="flex size-7 items-center justify-center rounded-pill bg-surface-hover text-2xs font-semibold text-text-2 uppercase before:content-[attr(data-initials)] hover:text-text"
      data-initials={[...email.replace(/@.*/, '')].slice(0, 2).join('')}
    />
  );
  return (
    <>
      <Menu trigger={avatar} side="right">
        <MenuLabel>{email}</MenuLabel>
        <OnlyWith needs="read">
          <CreditsItem />
        </OnlyWith>
        <MenuItem icon={BookOpen} onSelect={() => navigate({ to: '/reference' })}>
          API reference
        </MenuItem>
        <MenuSeparator />
        {themeOptions.map(({ value, label, icon }) => (
          <MenuItem key={value} icon={icon} checked={value === theme} onSelect={() => setTheme(value)}>
            {label}
          </MenuItem>
        ))}
        <MenuSeparator />
        <MenuItem icon={LogOut} onSelect={askOrSignOut}>
          Sign out
        </MenuItem>
      </Menu>
      {isAsking && <SignOutDialog onClose={() => setAsking(false)} />}
    </>
  );
}
