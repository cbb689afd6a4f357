import type { ApiKey } from '@bridle/api';
import { mcpNameOfTool } from '@bridle/flow';
import type { ReactNode } from 'react';
import { formatDay, formatDayAndTime } from '../../../format.ts';
import { Chip } from '../../../ui/chip.tsx';
import { useAccount } from '../../auth/session.ts';

export function hasExpired({ expiresAt }: ApiKey): boolean {
  return expiresAt !== null && Date.parse(expiresAt) <= Date.now();
}

/** Marks a key that can do everything, and one that can no longer do anything. */
export function KeyLabels({ apiKey }: { apiKey: ApiKey }): ReactNode {
  return (
    <>
      {!apiKey.flows && <Chip tone="accent">Full key</Chip>}
      {hasExpired(apiKey) && <Chip tone="failed">Expired</Chip>}
    </>
  );
}

/** What a key runs, leaving out the `flow` whose page this is, and its dates. */
export function KeyFacts({ apiKey, flow }: { apiKey: ApiKey; flow: string | undefined }): ReactNode {
  const { prefix, flows, tools, createdAt, expiresAt, oldSecretExpiresAt, lastUsedAt } = apiKey;
  const runs = flows
    ?.filter((slug) => slug !== flow)
    .concat(tools?.map(mcpNameOfTool) ?? [])
    .join(', ');
  const isAnothers = useAccount().email !== apiKey.user;
  const facts = [
    isAnothers && apiKey.user && `Acts as ${apiKey.user}`,
    `Created ${formatDay(createdAt)}`,
    lastUsedAt ? `Last used ${formatDayAndTime(lastUsedAt)}` : 'Never used',
    expiresAt && `${hasExpired(apiKey) ? 'Expired' : 'Expires'} ${formatDayAndTime(expiresAt)}`,
    oldSecretExpiresAt && `The old secret works until ${formatDayAndTime(oldSecretExpiresAt)}`,
  ];
  return (
    <>
      {runs && <p className="text-text-2">{flow ? `Also runs ${runs}` : `Runs ${runs}`}</p>}
      <code className="font-mono">{prefix}…</code> · {facts.filter(Boolean).join(' · ')}
    </>
  );
}
