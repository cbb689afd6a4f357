import type { ReactNode } from 'react';
import { inWorkspace } from '../../../workspace-address.ts';

const openedSchemes = ['https:', 'http:', 'mailto:'];

/** A link that a model or a page wrote. It says where it leads, and is mere text unless that is the web or mail. */
export function OutsideLink({ href = '', children }: { href?: string; children?: ReactNode }): ReactNode {
  const url = /^\/api\/downloads\/[\w-]+$/.test(href) ? URL.parse(inWorkspace(href), location.origin) : URL.parse(href);
  if (!url || !openedSchemes.includes(url.protocol)) return children;
  const place = url.host || url.pathname;
  const isPlain = !url.username && !url.password && [url.href, url.origin, place].some((form) => form === children);
  return (
    <a href={url.href} title={url.href} target="_blank" rel="noopener noreferrer" className="group/link">
      <span className="font-medium text-accent group-hover/link:underline">{children}</span>
      {!isPlain && <bdi className="text-sm text-text-3"> ({place})</bdi>}
    </a>
  );
}
