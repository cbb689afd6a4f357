import { Play } from 'lucide-react';
import { type ReactNode, Suspense, useState } from 'react';
import { Button } from '../../ui/button.tsx';
import { inDialog, lazyPart } from '../../ui/lazy-part.tsx';

const TestRunDialog = lazyPart(
  () => import('../designer/test-run/test-run-dialog.tsx'),
  'TestRunDialog',
  inDialog('Test run'),
);

/** Asks for an input, and runs the draft with it. */
export function TestRunButton(): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button icon={Play} onClick={() => setOpen(true)}>
        Test run
      </Button>
      <Suspense>{isOpen && <TestRunDialog onClose={() => setOpen(false)} />}</Suspense>
    </>
  );
}
