import { Link, Outlet, useParams } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { Page } from '../../ui/page.tsx';

/** The top bar that a flow's screens share. */
export function FlowLayout(): ReactNode {
  const params = useParams({ from: '/shell/flows/$slug' });
  const tabs = (
    <>
      <Link className="tab" to="/flows/$slug" params={params} activeOptions={{ exact: true, includeSearch: false }}>
        Design
      </Link>
      <Link className="tab" to="/flows/$slug/runs" params={params}>
        Runs
      </Link>
      <Link className="tab" to="/flows/$slug/versions" params={params}>
        Versions
      </Link>
      <Link className="tab" to="/flows/$slug/endpoint" params={params}>
        Endpoint
      </Link>
    </>
  );
  return (
    <Page title={params.slug} breadcrumb={<Link to="/flows">Flows</Link>} centre={tabs} layout="full">
      <Outlet />
    </Page>
  );
}
