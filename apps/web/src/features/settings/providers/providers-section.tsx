import { Plus, ScrollText } from 'lucide-react';
import type { ReactNode } from 'react';
import { Card } from '../../../ui/card.tsx';
import { Chip } from '../../../ui/chip.tsx';
import { DialogButton } from '../../../ui/dialog-button.tsx';
import { QueryBoundary } from '../../../ui/query-boundary.tsx';
import { SettingRow } from '../setting-row.tsx';
import { SettingsSection } from '../settings-section.tsx';
import { useProviders } from '../use-providers.ts';
import { ProviderDialog } from './provider-dialog.tsx';
import { ProviderRow } from './provider-row.tsx';

/** Where agents get their models. */
export function ProvidersSection(): ReactNode {
  return (
    <SettingsSection
      title="Model providers"
      description="OpenAI, Anthropic, Google, or a server of your own such as Ollama. Model tokens cost no credits."
      action={
        <DialogButton needs="edit" variant="primary" icon={Plus} label="Add provider">
          {(close) => <ProviderDialog onClose={close} />}
        </DialogButton>
      }
    >
      <Card>
        <QueryBoundary query={useProviders()}>
          {(providers) => (
            <ul aria-label="Providers">
              {providers.map((provider) => (
                <ProviderRow key={provider.name} provider={provider} />
              ))}
              <SettingRow
                icon={ScrollText}
                title="Scripted"
                labels={<Chip>Built in</Chip>}
                detail="Not a model: it plays the turns that you write on an agent, so you can test a flow with no key and no bill. The tool calls in those turns are real."
              />
            </ul>
          )}
        </QueryBoundary>
      </Card>
    </SettingsSection>
  );
}
