import { Play } from 'lucide-react';
import type { ReactNode } from 'react';
import { DialogButton } from '../../ui/dialog-button.tsx';
import { inDialog, lazyPart } from '../../ui/lazy-part.tsx';

const TestRunDialog = lazyPart(
  () => import('../designer/test-run/test-run-dialog.tsx'),
  'TestRunDialog',
  inDialog('Test run'),
);

/** Asks for an input, and runs the draft with it. */
export function TestRunButton(): ReactNode {
  return (
    <DialogButton icon={Play} label="Test run">
      {(close) => <TestRunDialog onClose={close} />}
    </DialogButton>
  );
}
