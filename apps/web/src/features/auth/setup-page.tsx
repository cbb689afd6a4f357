import { useQuery } from '@tanstack/react-query';
import { Navigate, useLocation } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { api } from '../../api.ts';
import { Loading } from '../../ui/loading.tsx';
import { QueryBoundary } from '../../ui/query-boundary.tsx';
import { AuthFrame } from './auth-frame.tsx';
import { CredentialsForm } from './credentials-form.tsx';
import { tokenIn } from './link-token.ts';
import { NeedsSetup } from './needs-setup.tsx';
import { RefusedLink } from './refused-link.tsx';
import { sessionQuery } from './session.ts';

function FirstAccount({ token, needsSetup }: { token: string; needsSetup: boolean }): ReactNode {
  const check = useQuery({
    queryKey: ['POST /api/auth/read-setup-link', token, needsSetup],
    queryFn: () => api.call('POST /api/auth/read-setup-link', { body: { token } }).then(() => true),
    staleTime: Number.POSITIVE_INFINITY,
  });
  if (!check.data) {
    const footer = needsSetup && 'Lost the link? Restart the server, and it prints one again.';
    return check.error ? <RefusedLink error={check.error} onRetry={check.refetch} footer={footer} /> : <Loading />;
  }
  return (
    <AuthFrame title="Create your account" description="It is this server’s first account, and its admin.">
      <CredentialsForm
        isNew
        submitLabel="Create account"
        submit={({ email, password }) => api.call('POST /api/setup', { body: { token, email, password } })}
      />
    </AuthFrame>
  );
}

/** Creates the first account, once the link is known to work. */
export function SetupPage(): ReactNode {
  const token = useLocation({ select: tokenIn });
  return (
    <QueryBoundary query={useQuery(sessionQuery)}>
      {({ account, needsSetup }) => {
        if (account) return <Navigate to="/flows" replace />;
        if (token) return <FirstAccount token={token} needsSetup={needsSetup} />;
        return needsSetup ? <NeedsSetup /> : <Navigate to="/sign-in" replace />;
      }}
    </QueryBoundary>
  );
}
