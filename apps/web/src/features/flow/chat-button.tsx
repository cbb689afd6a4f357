import { useNavigate } from '@tanstack/react-router';
import { MessageSquare } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../../ui/button.tsx';
import { useDraft } from './draft/draft-context.tsx';

/** Opens the chat with the draft, beside the canvas. */
export function ChatButton(): ReactNode {
  const { slug, store } = useDraft();
  const navigate = useNavigate();

  function open(): void {
    store.setState({ isChatOpen: true, selection: new Set() });
    void navigate({ to: '/flows/$slug', params: { slug } });
  }

  return (
    <Button
      needs="run"
      icon={MessageSquare}
      aria-label="Chat with the draft"
      className="xl:max-[1400px]:px-1.5"
      onClick={open}
    >
      <span className="xl:max-[1400px]:hidden">Chat</span>
    </Button>
  );
}
