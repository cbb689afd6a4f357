import type { ToolSummary } from '@bridle/api';
import { customKindOf } from '@bridle/flow';
import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';

type OwnToolLinkProps = Pick<ToolSummary, 'name' | 'kind'> & { className?: string; children: ReactNode };

/** Leads to where one of the workspace's tools is edited: its kind's editor or the review studio. */
export function OwnToolLink({ name, kind, ...link }: OwnToolLinkProps): ReactNode {
  if (customKindOf({ kind })?.review) return <Link to="/tools/api/$name" params={{ name }} {...link} />;
  return <Link to="/tools/$kind/$name" params={{ kind, name }} {...link} />;
}
