import type { FlowDetail, PresentPerson } from '@bridle/api';
import { replaceEqualDeep } from '@tanstack/react-query';
import { clsx } from 'clsx';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { Popover } from '../../ui/popover.tsx';
import { toast } from '../../ui/toast.tsx';
import { useAccount } from '../auth/session.ts';
import { watchFlow } from './watch-flow.ts';

const MOST_AVATARS = 3;
const disc = 'grid size-6 shrink-0 place-items-center rounded-pill text-2xs font-semibold ring-2 ring-surface';

function Avatar({ email, away }: PresentPerson): ReactNode {
  return (
    <span
      aria-hidden
      className={clsx(disc, 'uppercase', away ? 'bg-surface-hover text-text-2' : 'bg-accent-bg text-accent')}
    >
      {[...email.replace(/@.*/, '')].slice(0, 2).join('')}
    </span>
  );
}

function useNewsOfPublishing({ liveVersion, latestVersion, publishedBy }: FlowDetail): void {
  const { email } = useAccount();
  const known = useRef(latestVersion);
  useEffect(() => {
    if (known.current !== latestVersion && liveVersion === latestVersion && publishedBy !== email)
      toast(`${publishedBy} published v${latestVersion}.`);
    known.current = latestVersion;
  }, [liveVersion, latestVersion, publishedBy, email]);
}

/** Who else has the flow open. While it is mounted, what they save and publish comes in. */
export function Colleagues({ detail }: { detail: FlowDetail }): ReactNode {
  const [others, setOthers] = useState<PresentPerson[]>([]);
  const { slug } = detail;
  useEffect(() => watchFlow(slug, (next) => setOthers((shown) => replaceEqualDeep(shown, next))), [slug]);
  useNewsOfPublishing(detail);
  if (others.length === 0) return null;
  const people = others.toSorted((a, b) => Number(a.away) - Number(b.away));
  const label = `Also here: ${people.map(({ email }) => email).join(', ')}`;
  const drawn = people.length > MOST_AVATARS ? people.slice(0, MOST_AVATARS - 1) : people;
  const trigger = (
    <button type="button" aria-label={label} title={label} className="flex shrink-0 -space-x-0.5 rounded-pill">
      {drawn.map((person) => (
        <Avatar key={person.email} {...person} />
      ))}
      {drawn !== people && <span className={clsx(disc, 'bg-surface-hover')}>+{people.length - drawn.length}</span>}
    </button>
  );
  return (
    <Popover aria-label="Who else has this flow open" trigger={trigger} className="w-80 p-3">
      <ul className="grid grid-cols-1 gap-2">
        {people.map((person) => (
          <li key={person.email} className="flex items-center gap-2">
            <Avatar {...person} />
            <span className="min-w-0 flex-1 wrap-anywhere">{person.email}</span>
            {person.away && <span className="text-sm text-text-3">In the background</span>}
          </li>
        ))}
      </ul>
    </Popover>
  );
}
