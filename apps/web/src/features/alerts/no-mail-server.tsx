import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { Notice } from '../../ui/notice.tsx';
import { useApi } from '../../use-api.ts';

/** Whether it is known that no mail can leave. */
export function useLacksMailServer(): boolean {
  return useApi('GET /api/mail').data?.source === null;
}

/** Says that these addresses are told nothing, for as long as no mail server is set. */
export function NoMailServer({ addresses }: { addresses: string[] }): ReactNode {
  if (!useLacksMailServer() || addresses.length === 0) return null;
  return (
    <Notice tone="waiting">
      No mail server is set, so no mail reaches {[...new Set(addresses)].join(' or ')}. An admin can set one in{' '}
      <Link className="link" to="/settings/$section" params={{ section: 'mail' }}>
        Settings → Mail
      </Link>
      .
    </Notice>
  );
}
