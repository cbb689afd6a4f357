import { Play } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { ErrorState } from '../../ui/error-state.tsx';
import { useModule } from '../../ui/use-module.ts';

function LoadedDialog({ onClose }: { onClose: () => void }): ReactNode {
  const { data, error, refetch } = useModule('test run', () => import('../designer/test-run/test-run-dialog.tsx'));
  if (data) return <data.TestRunDialog onClose={onClose} />;
  return (
    error && (
      <Dialog open onOpenChange={onClose} title="Test run">
        <ErrorState error={error} onRetry={refetch} />
      </Dialog>
    )
  );
}

/** Asks for an input, and runs the draft with it. */
export function TestRunButton(): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button icon={Play} onClick={() => setOpen(true)}>
        Test run
      </Button>
      {isOpen && <LoadedDialog onClose={() => setOpen(false)} />}
    </>
  );
}
