import { useQuery } from '@tanstack/react-query';
import { Navigate, useLocation } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { api } from '../../api.ts';
import { QueryBoundary } from '../../ui/query-boundary.tsx';
import { AuthFrame } from './auth-frame.tsx';
import { CredentialsForm } from './credentials-form.tsx';
import { NeedsSetup } from './needs-setup.tsx';
import { sessionQuery } from './session.ts';

/** Creates the first account. The token is in the address's fragment, which no proxy or log sees. */
export function SetupPage(): ReactNode {
  const token = useLocation({ select: ({ hash }) => hash });
  return (
    <QueryBoundary query={useQuery(sessionQuery)}>
      {({ account, needsSetup }) => {
        if (!needsSetup) return <Navigate to={account ? '/flows' : '/sign-in'} replace />;
        if (!token) return <NeedsSetup />;
        return (
          <AuthFrame title="Create your account" description="It is this server’s first account, and its admin.">
            <CredentialsForm
              isNew
              submitLabel="Create account"
              submit={(credentials) => api.call('POST /api/setup', { body: { token, ...credentials } })}
            />
          </AuthFrame>
        );
      }}
    </QueryBoundary>
  );
}
