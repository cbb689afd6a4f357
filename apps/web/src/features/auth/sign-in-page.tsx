import { useQuery } from '@tanstack/react-query';
import { Navigate, useSearch } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { QueryBoundary } from '../../ui/query-boundary.tsx';
import { AuthFrame } from './auth-frame.tsx';
import { ForgotPasswordLink } from './forgot-password-link.tsx';
import { NeedsSetup } from './needs-setup.tsx';
import { sessionQuery } from './session.ts';
import { SignInForm } from './sign-in-form.tsx';
import { useSsoProvider } from './sign-in-sso.tsx';

/** Signs in, then goes on to the page that was wanted. */
export function SignInPage(): ReactNode {
  const { next } = useSearch({ from: '/sign-in' });
  const takesPasswords = !useSsoProvider().data?.provider?.required;
  return (
    <QueryBoundary query={useQuery(sessionQuery)}>
      {({ account, needsSetup }) => {
        if (account) return <Navigate to="." href={next ?? '/flows'} replace />;
        if (needsSetup) return <NeedsSetup />;
        return (
          <AuthFrame
            title="Sign in"
            description="Welcome back to Bridle."
            footer={
              takesPasswords && (
                <>
                  No account, or a lost password? Ask an admin, or use <code className="font-mono">bridle user</code> on
                  the server.
                </>
              )
            }
          >
            <SignInForm next={next ?? ''}>
              <ForgotPasswordLink />
            </SignInForm>
          </AuthFrame>
        );
      }}
    </QueryBoundary>
  );
}
