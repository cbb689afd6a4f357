import type { FlowSummary } from '@bridle/api';
import type { FlowFile } from '@bridle/flow';
import { type ReactNode, useMemo } from 'react';
import { Card } from '../../ui/card.tsx';
import { Chip } from '../../ui/chip.tsx';
import { CopyButton } from '../../ui/copy-button.tsx';
import { Notice } from '../../ui/notice.tsx';
import { exampleCustomer } from '../customers/example-customer.ts';
import { JsonView } from '../runs/json-view.tsx';
import type { NewKeyProps } from '../settings/keys/key-list.tsx';
import { useCatalog } from '../tools/use-tools.ts';
import { ApproversCard } from './approvers-card.tsx';
import { exampleInput, inputSchemaOf, readsOf } from './example-input.ts';
import { FlowKeysCard } from './flow-keys-card.tsx';
import { Ways } from './ways.tsx';

interface LiveEndpointProps extends NewKeyProps {
  summary: FlowSummary;
  /** The live version's file. */
  live: FlowFile;
}

/** All that a caller needs to know of a published flow. */
export function LiveEndpoint({ summary, live, newKey, onNewKey }: LiveEndpointProps): ReactNode {
  const { slug, url, liveVersion, changed } = summary;
  const schema = inputSchemaOf(live);
  const { tools } = useCatalog(live);
  const example = useMemo(() => {
    const customer = readsOf(live, tools).some(([root]) => root === 'customer') ? exampleCustomer(slug) : undefined;
    return { input: exampleInput(live, tools), customer };
  }, [live, tools, slug]);
  return (
    <div className="mx-auto grid w-full max-w-7xl grid-cols-1 gap-4 p-3 md:p-6">
      <Card className="flex items-center gap-2.5 px-4 max-sm:flex-wrap py-3">
        <Chip mono tone="accent">
          POST
        </Chip>
        <code className="min-w-0 font-mono font-semibold wrap-anywhere max-sm:order-last max-sm:w-full">{url}</code>
        <CopyButton text={url} label="Copy URL" className="mr-auto" />
        <Chip tone="succeeded">Runs v{liveVersion}</Chip>
      </Card>
      {changed && (
        <Notice tone="waiting">The draft differs from v{liveVersion}. Callers get it once you publish.</Notice>
      )}
      <div className="grid grid-cols-1 items-start gap-4 xl:grid-cols-[minmax(0,1fr)_440px]">
        <Ways summary={summary} live={live} apiKey={newKey?.key} onNewKey={onNewKey} example={example} />
        <div className="grid grid-cols-1 gap-4">
          <FlowKeysCard slug={slug} newKey={newKey} onNewKey={onNewKey} />
          <ApproversCard slug={slug} />
          <Card padded title="Input schema" hint={schema && 'Other input is refused'}>
            {schema ? (
              <JsonView value={schema} />
            ) : (
              <p className="text-sm text-text-3">
                This version has no schema, so it refuses only input that lacks a field which every run reads. Give its
                start node one to check more before anything runs.
              </p>
            )}
          </Card>
        </div>
      </div>
    </div>
  );
}
