import type { ReactNode } from 'react';
import { plural } from '../../format.ts';
import { Notice } from '../../ui/notice.tsx';
import { useDraftState } from '../flow/draft/draft-context.tsx';
import { FindingList } from './finding-list.tsx';

/** The draft's findings that are worth a look before publishing, though they do not stop it. */
export function MediumFindings({ onJump }: { onJump: () => void }): ReactNode {
  const findings = useDraftState((state) => state.findings)?.filter(({ severity }) => severity === 'medium') ?? [];
  if (findings.length === 0) return null;
  return (
    <section aria-label="Medium findings" className="grid grid-cols-1 gap-2">
      <Notice tone="waiting">The scan has {plural(findings.length, 'medium finding')}, which will not stop you.</Notice>
      <div className="rounded-control border p-1">
        <FindingList findings={findings} onShow={onJump} />
      </div>
    </section>
  );
}
