import { type ReactNode, useState } from 'react';
import { Button } from '../../ui/button.tsx';
import { FindingRow } from './finding-row.tsx';
import type { JudgedFinding } from './judged-finding.ts';

const PAGE = 50;

/** Findings, the worst first and the accepted last. */
export function FindingList({ findings, onShow }: { findings: JudgedFinding[]; onShow: () => void }): ReactNode {
  const [shown, setShown] = useState(PAGE);
  const ordered = findings.toSorted((a, b) => Number(Boolean(a.acceptance)) - Number(Boolean(b.acceptance)));
  return (
    <>
      <ul aria-label="Findings" className="divide-y">
        {ordered.slice(0, shown).map((finding) => (
          <li key={`${finding.flow} ${finding.fingerprint}`} className="py-1 first:pt-0 last:pb-0">
            <FindingRow finding={finding} onShow={onShow} />
          </li>
        ))}
      </ul>
      {findings.length > shown && (
        <Button repeatable variant="ghost" className="w-full" onClick={() => setShown(shown + PAGE)}>
          Show more
        </Button>
      )}
    </>
  );
}
