import { Fingerprint } from 'lucide-react';
import type { ReactNode } from 'react';
import { Card } from '../../../ui/card.tsx';
import { CodeBlock } from '../../../ui/code-block.tsx';
import { DialogButton } from '../../../ui/dialog-button.tsx';
import { EmptyState } from '../../../ui/empty-state.tsx';
import { QueryBoundary } from '../../../ui/query-boundary.tsx';
import { useApi } from '../../../use-api.ts';
import { SettingsSection } from '../settings-section.tsx';
import { GroupRules } from './group-rules.tsx';
import { RequireCard } from './require-card.tsx';
import { SsoDialog } from './sso-dialog.tsx';
import { SsoProvider } from './sso-provider.tsx';

/** The identity provider that people sign in with. */
export function SsoSection(): ReactNode {
  const setUp = (
    <DialogButton variant="primary" label="Set up">
      {(close) => <SsoDialog stored={null} onClose={close} />}
    </DialogButton>
  );
  return (
    <SettingsSection
      title="Single sign-on"
      description="Let people sign in with Google, Entra, Okta, Keycloak or another OpenID Connect provider."
    >
      <QueryBoundary query={useApi('GET /api/sso')}>
        {({ redirectUri, settings, workspaceNames, mayRequire }) => (
          <>
            <Card padded title="Redirect URI" hint="Register it with your provider">
              <CodeBlock code={redirectUri} copyLabel="Copy the redirect URI" />
            </Card>
            <Card>
              {settings ? (
                <SsoProvider settings={settings} />
              ) : (
                <EmptyState icon={Fingerprint} title="No provider yet" action={setUp}>
                  Register Bridle there as a web application, and enter its client id and secret here.
                </EmptyState>
              )}
            </Card>
            {settings && <GroupRules settings={settings} workspaceNames={workspaceNames} />}
            {settings && <RequireCard settings={settings} mayRequire={mayRequire} />}
          </>
        )}
      </QueryBoundary>
    </SettingsSection>
  );
}
