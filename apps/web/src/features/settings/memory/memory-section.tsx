import type { Note } from '@bridle/api';
import { useMutation } from '@tanstack/react-query';
import { NotebookPen } from 'lucide-react';
import type { ReactNode } from 'react';
import { api } from '../../../api.ts';
import { formatDayAndTime } from '../../../format.ts';
import { refresh } from '../../../shell/refresh.ts';
import { Card } from '../../../ui/card.tsx';
import { ClassChip } from '../../../ui/class-chip.tsx';
import { EmptyState } from '../../../ui/empty-state.tsx';
import { Notice } from '../../../ui/notice.tsx';
import { QueryBoundary } from '../../../ui/query-boundary.tsx';
import { RemoveButton } from '../../../ui/remove-button.tsx';
import { Switch } from '../../../ui/switch.tsx';
import { useApi } from '../../../use-api.ts';
import { useChatSettings } from '../../chat/use-conversations.ts';
import { SettingsSection } from '../settings-section.tsx';

function Notes({ notes }: { notes: Note[] }): ReactNode {
  if (notes.length === 0) {
    return (
      <EmptyState icon={NotebookPen} title="No notes yet">
        With memory on, enable its tool in a conversation and ask the model to remember something. You approve each
        note.
      </EmptyState>
    );
  }
  return (
    <ul aria-label="Notes">
      {notes.map(({ id, text, customer, createdAt }) => (
        <li key={id} className="flex items-center gap-3 px-4 py-2.5 not-last:border-b">
          <p className="min-w-0 flex-1 whitespace-pre-wrap wrap-anywhere">{text}</p>
          {customer !== null && <ClassChip kind="customer">{customer}</ClassChip>}
          <span className="text-sm text-text-3">{formatDayAndTime(createdAt)}</span>
          <RemoveButton
            verb="Delete"
            name="this note"
            consequence="It no longer reaches your conversations."
            onConfirm={() => api.call('DELETE /api/notes/:id', { id })}
            listedBy="GET /api/notes"
          />
        </li>
      ))}
    </ul>
  );
}

/** Switches the chat's memory on and off, and lists what it holds. */
export function MemorySection(): ReactNode {
  const settings = useChatSettings();
  const notes = useApi('GET /api/notes');
  const change = useMutation({
    mutationFn: (memory: boolean) => api.call('PUT /api/chat/settings', { body: { memory } }),
    onSuccess: () => refresh('GET /api/chat/settings', 'GET /api/chat/tools'),
  });
  const isOn = change.isPending ? change.variables : settings.data?.memory;
  const failure = change.error ?? settings.error;
  return (
    <SettingsSection
      title="Memory"
      description="Notes that you approved in Chat. While memory is on, they reach every conversation."
      action={isOn !== undefined && <Switch label="Use memory" checked={isOn} onChange={(on) => change.mutate(on)} />}
    >
      {failure && <Notice tone="failed">{failure.message}</Notice>}
      {isOn === false && <Notice>Memory is off. Notes are kept, but no model sees them or can propose one.</Notice>}
      <Card>
        <QueryBoundary query={notes}>{({ items }) => <Notes notes={items} />}</QueryBoundary>
      </Card>
    </SettingsSection>
  );
}
