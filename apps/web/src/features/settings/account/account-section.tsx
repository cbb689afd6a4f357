import type { ReactNode } from 'react';
import { setTheme, useTheme } from '../../../shell/theme.ts';
import { themeOptions } from '../../../shell/theme-options.ts';
import { Card } from '../../../ui/card.tsx';
import { Segmented } from '../../../ui/segmented.tsx';
import { useAccount } from '../../auth/session.ts';
import { SettingsSection } from '../settings-section.tsx';
import { PasswordForm } from './password-form.tsx';

/** The password and the theme. */
export function AccountSection(): ReactNode {
  const { email, admin } = useAccount();
  const theme = useTheme();
  return (
    <SettingsSection title="Account" description={`Signed in as ${email}${admin ? ', an admin of this server' : ''}.`}>
      <Card padded title="Password">
        <PasswordForm />
      </Card>
      <Card padded title="Theme" hint="Remembered in this browser">
        <Segmented aria-label="Theme" className="self-start" value={theme} onChange={setTheme} options={themeOptions} />
      </Card>
    </SettingsSection>
  );
}
