import type { Conversation } from '@bridle/api';
import { useNavigate, useParams } from '@tanstack/react-router';
import { Ellipsis, Pencil, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { api } from '../../api.ts';
import { refresh } from '../../shell/refresh.ts';
import { ConfirmDialog } from '../../ui/confirm-dialog.tsx';
import { Field } from '../../ui/field.tsx';
import { FormDialog } from '../../ui/form-dialog.tsx';
import { IconButton } from '../../ui/icon-button.tsx';
import { Input } from '../../ui/input.tsx';
import { Menu, MenuItem } from '../../ui/menu.tsx';
import { useAccount } from '../auth/session.ts';
import { forgetChat } from './kept-chat.ts';
import { titleOf } from './use-conversations.ts';

function RenameDialog({ conversation, onClose }: { conversation: Conversation; onClose: () => void }): ReactNode {
  const [title, setTitle] = useState(conversation.title);

  async function rename(): Promise<void> {
    await api.call('PATCH /api/conversations/:id', { id: conversation.id, body: { title: title.trim() } });
    await refresh('GET /api/conversations', 'GET /api/conversations/:id');
  }

  return (
    <FormDialog size="sm" title="Rename the conversation" submitLabel="Rename" onSubmit={rename} onClose={onClose}>
      <Field label="Title">
        <Input autoFocus required maxLength={200} value={title} onText={setTitle} />
      </Field>
    </FormDialog>
  );
}

/** Renames or deletes a conversation. */
export function ConversationActions({ conversation }: { conversation: Conversation }): ReactNode {
  const [dialog, setDialog] = useState<'rename' | 'delete'>();
  const { id: openId } = useParams({ strict: false });
  const navigate = useNavigate();
  const account = useAccount();
  const close = (): void => setDialog(undefined);

  async function remove(): Promise<void> {
    await api.call('DELETE /api/conversations/:id', { id: conversation.id });
    if (openId === conversation.id) await navigate({ to: '/chat', replace: true });
    forgetChat(account.id, conversation.id);
    await refresh('GET /api/conversations', 'GET /api/approvals');
  }

  const trigger = (
    <IconButton
      size="sm"
      icon={Ellipsis}
      label={`Actions for ${titleOf(conversation)}`}
      className="absolute top-1 right-1 opacity-0 group-focus-within:opacity-100 group-hover:opacity-100 aria-expanded:opacity-100 pointer-coarse:opacity-100"
    />
  );
  return (
    <>
      <Menu trigger={trigger}>
        <MenuItem icon={Pencil} onSelect={() => setDialog('rename')}>
          Rename
        </MenuItem>
        <MenuItem icon={Trash2} danger onSelect={() => setDialog('delete')}>
          Delete
        </MenuItem>
      </Menu>
      {dialog === 'rename' && <RenameDialog conversation={conversation} onClose={close} />}
      <ConfirmDialog
        danger
        open={dialog === 'delete'}
        onOpenChange={close}
        title={`Delete ${titleOf(conversation)}?`}
        description="Its messages, tool results and downloads are deleted for good. Remembered notes stay."
        confirmLabel="Delete"
        onConfirm={remove}
      />
    </>
  );
}
