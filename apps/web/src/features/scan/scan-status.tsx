import { ShieldAlert, ShieldCheck } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { plural } from '../../format.ts';
import { Chip } from '../../ui/chip.tsx';
import { Popover } from '../../ui/popover.tsx';
import { FindingList } from './finding-list.tsx';
import { severityTones } from './severity.ts';
import { useScan } from './use-scan.ts';

/** Runs the scan, and counts its findings in the top bar, where it opens their list. */
export function ScanStatus(): ReactNode {
  const findings = useScan();
  const [isOpen, setOpen] = useState(false);
  if (!findings) return null;
  const open = findings.filter(({ acceptance }) => !acceptance);
  const [worst] = open;
  const settled = findings.length > 0 ? `${findings.length} accepted` : 'clear';
  const trigger = (
    <button type="button" className="flex rounded-pill">
      <Chip pill tone={worst ? severityTones[worst.severity] : 'neutral'} icon={worst ? ShieldAlert : ShieldCheck}>
        Scan: {worst ? plural(open.length, 'finding') : settled}
      </Chip>
    </button>
  );
  return (
    <Popover
      trigger={trigger}
      open={isOpen}
      onOpenChange={setOpen}
      align="end"
      aria-label="Scan"
      className="w-96 max-w-[calc(100vw-1rem)] p-1"
    >
      {findings.length > 0 ? (
        <>
          {worst && (
            <p className="mb-1 border-b px-2 py-1.5 text-sm text-text-2">
              {worst.severity === 'high'
                ? 'A high finding stops publishing. Fix it, or accept it: choose Publish, and give your reason there.'
                : 'Only a high finding stops publishing, so these need no accepting.'}
            </p>
          )}
          <FindingList findings={findings} onShow={() => setOpen(false)} />
        </>
      ) : (
        <p className="px-2 py-1.5 text-sm text-text-2">
          No findings. As you edit, the scan follows untrusted text to where it could do harm.
        </p>
      )}
    </Popover>
  );
}
