import type { SsoFields } from '@bridle/api';
import type { ReactNode } from 'react';
import { Card } from '../../../ui/card.tsx';
import { ConfirmButton } from '../../../ui/confirm-button.tsx';
import { SsoButton } from '../../auth/sign-in-sso.tsx';
import { changeSso } from './change-sso.ts';

const WAY_BACK = 'If the provider fails, run “bridle sso allow-passwords” on the server.';

/** Whether passwords work beside single sign-on. */
export function RequireCard({ settings, mayRequire }: { settings: SsoFields; mayRequire: boolean }): ReactNode {
  const { name, required } = settings;
  const label = required ? 'Allow passwords' : 'Require single sign-on';
  return (
    <Card padded title="Passwords">
      <p className="text-text-2">
        {required ? `They are turned off. ${WAY_BACK}` : `They work beside ${name}.`}
        {!required &&
          !mayRequire &&
          ' To turn them off, first sign in with it yourself, so that it cannot lock you out.'}
      </p>
      {required || mayRequire ? (
        <ConfirmButton
          button={{ label, className: 'self-start' }}
          title={`${label}?`}
          description={
            required
              ? 'Everyone who has a password can sign in with it again.'
              : `Everyone who signed in with a password is signed out, and only ${name} lets them in. API keys go on working. ${WAY_BACK}`
          }
          confirmLabel={required ? 'Allow' : 'Require'}
          onConfirm={() => changeSso(() => ({ required: !required }))}
        />
      ) : (
        <SsoButton size="md" className="self-start" next={location.pathname}>
          Sign in with {name}
        </SsoButton>
      )}
    </Card>
  );
}
