import type { ReactNode } from 'react';
import { setTheme, useTheme } from '../../../shell/theme.ts';
import { themeOptions } from '../../../shell/theme-options.ts';
import { Card } from '../../../ui/card.tsx';
import { QueryBoundary } from '../../../ui/query-boundary.tsx';
import { Segmented } from '../../../ui/segmented.tsx';
import { useApi } from '../../../use-api.ts';
import { useAccount } from '../../auth/session.ts';
import { useSsoProvider } from '../../auth/sign-in-sso.tsx';
import { SettingsSection } from '../settings-section.tsx';
import { PasswordForm } from './password-form.tsx';
import { SecondFactorCard } from './second-factor-card.tsx';

/** The password, the second factor and the theme. */
export function AccountSection(): ReactNode {
  const { email, admin } = useAccount();
  const theme = useTheme();
  const provider = useSsoProvider().data?.provider;
  return (
    <SettingsSection title="Account" description={`Signed in as ${email}${admin ? ', an admin of this server' : ''}.`}>
      <QueryBoundary query={useApi('GET /api/auth/factors')}>
        {(factors) => (
          <>
            <Card padded title="Password">
              {factors.password && !provider?.required ? (
                <PasswordForm />
              ) : (
                <p className="text-text-2">
                  You sign in with {provider?.name ?? 'single sign-on'}
                  {provider?.required
                    ? ', and passwords are turned off on this server.'
                    : ', and have no password here.'}
                </p>
              )}
            </Card>
            {(factors.password || factors.secondFactor) && <SecondFactorCard {...factors} />}
          </>
        )}
      </QueryBoundary>
      <Card padded title="Theme" hint="Remembered in this browser">
        <Segmented aria-label="Theme" className="self-start" value={theme} onChange={setTheme} options={themeOptions} />
      </Card>
    </SettingsSection>
  );
}
