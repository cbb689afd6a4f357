import type { Parsed } from '@bridle/api';
import { type UseQueryResult, useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { api } from '../../api.ts';
import { Button, type ButtonProps } from '../../ui/button.tsx';
import { Notice } from '../../ui/notice.tsx';
import { QueryBoundary } from '../../ui/query-boundary.tsx';
import { useApi } from '../../use-api.ts';
import { keepNextPage } from './sign-in-next.ts';

export function useSsoProvider(): UseQueryResult<Parsed<'GET /api/auth/sso', 'response'>> {
  return useApi('GET /api/auth/sso');
}

interface SsoButtonProps extends ButtonProps {
  /** The page to come back to. */
  next?: string;
  /** Has the provider ask who it is, even if it knows. */
  anotherAccount?: boolean;
}

/** Leaves for the identity provider. */
export function SsoButton({ next = '', anotherAccount, ...button }: SsoButtonProps): ReactNode {
  const start = useMutation({
    async mutationFn() {
      const { url } = await api.call('POST /api/auth/sso/start', { body: { anotherAccount } });
      keepNextPage(next);
      location.assign(url);
    },
  });
  return (
    <>
      <Button size="lg" loading={start.isPending} onClick={() => start.mutate()} {...button} />
      {start.error && <Notice tone="failed">{start.error.message}</Notice>}
    </>
  );
}

/** Offers single sign-on, if there is any, above a form with a password. Where it is required, it takes the form's place. */
export function SsoOr({ next, children }: { next?: string; children: ReactNode }): ReactNode {
  return (
    <QueryBoundary query={useSsoProvider()}>
      {({ provider }) => (
        <>
          {provider && (
            <SsoButton next={next} variant={provider.required ? 'primary' : undefined}>
              Continue with {provider.name}
            </SsoButton>
          )}
          {provider?.required === false && (
            <p className="flex items-center gap-3 text-sm text-text-3 before:grow before:border-t after:grow after:border-t">
              or
            </p>
          )}
          {!provider?.required && children}
        </>
      )}
    </QueryBoundary>
  );
}
