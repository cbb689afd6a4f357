import type { ToolSummary } from '@bridle/api';
import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';

type OwnToolLinkProps = Pick<ToolSummary, 'name' | 'kind'> & { className?: string; children: ReactNode };

/** Leads to where one of the account's tools is edited: the Python editor or the review studio. */
export function OwnToolLink({ name, kind, ...link }: OwnToolLinkProps): ReactNode {
  return <Link to={kind === 'python' ? '/tools/python/$name' : '/tools/api/$name'} params={{ name }} {...link} />;
}
