import { Link, useParams } from '@tanstack/react-router';
import type { ReactNode } from 'react';

/** Leads from a trigger's form to its tab on the Endpoint page. */
export function WayLink({ way, children }: { way: string; children: ReactNode }): ReactNode {
  const { slug } = useParams({ from: '/shell/flows/$slug' });
  return (
    <Link className="link justify-self-start" to="/flows/$slug/endpoint" params={{ slug }} search={{ way }}>
      {children}
    </Link>
  );
}
