import type { BrokenFlow, ToolDraft } from '@bridle/api';
import { ApiError } from '@bridle/sdk';
import { type ReactNode, useState } from 'react';
import { api } from '../../../api.ts';
import { refresh } from '../../../shell/refresh.ts';
import { ConfirmDialog } from '../../../ui/confirm-dialog.tsx';
import { useLiveChange } from '../../scan/use-live-change.tsx';
import { BrokenFlows } from '../../tools/kinds/python/broken-flows.tsx';

interface Question {
  draft: ToolDraft;
  breaks: BrokenFlow[];
  onAnswer: (isAgreed: boolean) => void;
}

interface Publisher {
  /** Gives the draft as it is once published, or undefined if the person thought better of it. */
  publish(draft: ToolDraft): Promise<ToolDraft | undefined>;
  dialog: ReactNode;
}

/** Confirms a draft as it stands. */
export function confirmReview({ name, revision }: ToolDraft): Promise<ToolDraft> {
  return api.call('POST /api/tools/:name/review', { name, body: { revision } });
}

function PinDialog({ draft: { name, latestVersion }, breaks, onAnswer }: Question): ReactNode {
  return (
    <ConfirmDialog
      onOpenChange={() => onAnswer(false)}
      title={`Keep these flows on v${latestVersion}?`}
      description={`They follow the latest version of ${name}, and do not fit the new one. Pinned, they run as before until you update them.`}
      confirmLabel="Pin and publish"
      onConfirm={() => onAnswer(true)}
    >
      <BrokenFlows breaks={breaks} />
    </ConfirmDialog>
  );
}

/** Publishes drafts, and asks first where that would break a flow or bring it a finding. */
export function usePublish(): Publisher {
  const change = useLiveChange();
  const [question, setQuestion] = useState<Question>();

  async function publish(draft: ToolDraft): Promise<ToolDraft | undefined> {
    const { name, revision } = draft;
    const made = await change.make(async (accepting) => {
      const send = (pinFlows?: boolean): Promise<{ version: number }> =>
        api.call('POST /api/tools/:name/publish', { name, body: { revision, pinFlows, ...accepting } });
      return send().catch(async (error: unknown) => {
        const breaks = error instanceof ApiError && (error.problem as { breaks?: BrokenFlow[] }).breaks;
        if (!breaks) throw error;
        const isAgreed = await new Promise<boolean>((onAnswer) => setQuestion({ draft, breaks, onAnswer }));
        setQuestion(undefined);
        return isAgreed ? send(true) : undefined;
      });
    });
    if (!made) return undefined;
    void refresh('GET /api/tools', 'GET /api/tools/:name');
    return api.call('GET /api/tools/:name/draft', { name });
  }
  return { publish, dialog: question ? <PinDialog {...question} /> : change.dialog };
}
