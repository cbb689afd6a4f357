import type { BrokenFlow } from '@bridle/api';
import { useMutation } from '@tanstack/react-query';
import { useNavigate } from '@tanstack/react-router';
import { type ReactNode, useState } from 'react';
import { api } from '../../../../api.ts';
import { refresh } from '../../../../shell/refresh.ts';
import { Button } from '../../../../ui/button.tsx';
import { ConfirmDialog } from '../../../../ui/confirm-dialog.tsx';
import { toast } from '../../../../ui/toast.tsx';
import { useLiveChange } from '../../../scan/use-live-change.tsx';
import { BrokenFlows } from './broken-flows.tsx';
import type { PythonDraft } from './use-python-draft.ts';

/** Saves the editor's content as the next version, asking first if that breaks a flow. */
export function SaveButton({ draft, nextVersion = 0 }: { draft: PythonDraft; nextVersion?: number }): ReactNode {
  const { name, written, base } = draft;
  const navigate = useNavigate();
  const [breaks, setBreaks] = useState<BrokenFlow[]>([]);
  const change = useLiveChange();
  const save = useMutation({
    async mutationFn(isConfirmed: boolean) {
      const fault = draft.nameFault ?? (draft.timeoutFault && `Check the timeout. ${draft.timeoutFault}`);
      if (fault) throw new Error(fault);
      // The check in view may be of an earlier text.
      const check = isConfirmed ? undefined : await api.call('POST /api/tools/:name/check', { name, body: written });
      setBreaks(check?.breaks ?? []);
      if (check?.breaks.length) return;
      const saved = await change.make((accepting) =>
        api.call('PUT /api/tools/:name', { name, body: { ...written, after: base, ...accepting } }),
      );
      if (!saved) return;
      const { version } = saved;
      draft.rebase(version, written);
      toast(`Saved ${name} v${version}`);
      if (base === 0)
        await navigate({
          to: '/tools/$kind/$name',
          params: { kind: 'python', name },
          replace: true,
          ignoreBlocker: true,
        });
    },
    onError: (error) => toast(`Not saved. ${error.message}`, { tone: 'failed' }),
    onSettled: () => refresh('GET /api/tools', 'GET /api/tools/:name'),
  });
  return (
    <>
      <Button
        needs="publish"
        variant="primary"
        disabled={base > 0 && !draft.isChanged}
        loading={save.isPending}
        onClick={() => save.mutate(false)}
      >
        Save v{Math.max(base + 1, nextVersion)}
      </Button>
      <ConfirmDialog
        danger
        size="md"
        open={breaks.length > 0}
        onOpenChange={() => setBreaks([])}
        title="Save, and break these flows?"
        description="They follow the latest version. Their calls are refused until you mend them, or pin an earlier version."
        confirmLabel="Save anyway"
        onConfirm={() => save.mutate(true)}
      >
        <BrokenFlows breaks={breaks} />
      </ConfirmDialog>
      {change.dialog}
    </>
  );
}
