import { Sparkles } from 'lucide-react';
import type { ReactNode } from 'react';
import { ButtonLink } from '../../ui/button-link.tsx';
import { Card } from '../../ui/card.tsx';
import { IconTile } from '../../ui/icon-tile.tsx';
import { useProviders } from '../settings/use-providers.ts';

/** Invites a workspace with no provider to add one. */
export function ConnectModelPrompt(): ReactNode {
  if (useProviders().data?.length !== 0) return null;
  return (
    <Card className="flex items-center gap-3 px-4 py-3">
      <IconTile solid icon={Sparkles} size="lg" />
      <div className="flex-1">
        <h2 className="font-semibold">Connect a real model</h2>
        <p className="text-sm text-text-3">
          Agents marked Scripted play turns written in advance. Add OpenAI, Anthropic, Google or a local server such as
          Ollama, and they decide for themselves.
        </p>
      </div>
      <ButtonLink to="/settings/$section" params={{ section: 'providers' }}>
        Add a provider
      </ButtonLink>
    </Card>
  );
}
