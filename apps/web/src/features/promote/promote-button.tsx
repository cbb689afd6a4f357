import { ArrowUpFromLine } from 'lucide-react';
import { lazy, type ReactNode, Suspense } from 'react';
import { DialogButton } from '../../ui/dialog-button.tsx';
import { MenuItem } from '../../ui/menu.tsx';
import { useTargets } from './use-targets.ts';

const Dialog = lazy(async () => ({ default: (await import('./promote-dialog.tsx')).PromoteDialog }));

/** Fetched on first use, since most people never open it. */
export function LazyPromoteDialog(props: { slug: string; onClose: () => void }): ReactNode {
  return (
    <Suspense>
      <Dialog {...props} />
    </Suspense>
  );
}

/** For a published flow. Someone with one workspace does not see it. */
export function PromoteButton({ slug }: { slug: string }): ReactNode {
  return (
    useTargets().length > 0 && (
      <DialogButton icon={ArrowUpFromLine} label="Promote">
        {(close) => <LazyPromoteDialog slug={slug} onClose={close} />}
      </DialogButton>
    )
  );
}

/** The same in a menu, whose owner shows the dialog. */
export function PromoteMenuItem({ onSelect }: { onSelect: () => void }): ReactNode {
  return (
    useTargets().length > 0 && (
      <MenuItem icon={ArrowUpFromLine} onSelect={onSelect}>
        Promote
      </MenuItem>
    )
  );
}
