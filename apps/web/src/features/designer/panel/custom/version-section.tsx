import { isReviewed, kindOf, type ToolVersion } from '@bridle/flow';
import { ArrowUpRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { formatDay } from '../../../../format.ts';
import { Button } from '../../../../ui/button.tsx';
import { Section } from '../../../../ui/section.tsx';
import { Segmented } from '../../../../ui/segmented.tsx';
import { Select } from '../../../../ui/select.tsx';
import { OwnToolLink } from '../../../tools/own-tool-link.tsx';
import { useTool } from '../../../tools/use-tools.ts';
import { VersionChanges } from '../../../tools/version-changes.tsx';
import { useConfigEdit, useSetting } from '../use-setting.ts';
import { RequestLine } from './request-line.tsx';
import { withVersion } from './with-version.ts';

interface VersionSectionProps {
  latest: ToolVersion;
  /** Absent while it loads, or if the node pins a version that does not exist. */
  bound: ToolVersion | undefined;
}

/** Which version of the workspace's own tool a node calls, and what a newer one would change. */
export function VersionSection({ latest, bound }: VersionSectionProps): ReactNode {
  const { name, definition } = latest;
  const [setting] = useSetting(['version']);
  const editConfig = useConfigEdit();
  const isPinned = setting === undefined ? !kindOf(definition).followsLatest : setting !== 'latest';
  const versions = useTool(name).data?.versions ?? [];
  function setVersion(version: number | 'latest'): void {
    const chosen = versions.find((each) => each.version === version) ?? latest;
    editConfig((config) => withVersion(config, version, bound?.definition, chosen.definition));
  }
  return (
    <Section
      title="Version"
      actions={
        <OwnToolLink name={name} kind={definition.kind} className="link">
          {isReviewed(definition) ? 'Open in Review studio' : 'Open in the editor'} <ArrowUpRight />
        </OwnToolLink>
      }
    >
      <div className="grid grid-cols-[minmax(0,1fr)_auto] gap-2">
        <Select
          aria-label="Version"
          value={String(typeof setting === 'number' ? setting : latest.version)}
          onChange={(version) => version && setVersion(Number(version))}
          options={versions.map(({ version, createdAt }) => ({
            value: String(version),
            label: `v${version}`,
            hint: formatDay(createdAt),
          }))}
        />
        <Segmented
          aria-label="Updates"
          value={isPinned ? 'pinned' : 'latest'}
          onChange={(mode) => setVersion(mode === 'pinned' ? (latest.version as number) : 'latest')}
          options={{ pinned: 'Pinned', latest: 'Follow latest' }}
        />
      </div>
      {bound && isReviewed(bound.definition) && <RequestLine tool={bound.definition} />}
      {bound && bound.version !== latest.version && (
        <div className="grid grid-cols-1 gap-2 rounded-control border border-accent p-2.5">
          <div className="flex items-center justify-between text-sm font-medium text-accent">
            v{latest.version} is newer
            <Button size="sm" onClick={() => setVersion(latest.version as number)}>
              Use v{latest.version}
            </Button>
          </div>
          <VersionChanges before={bound.definition} after={definition} />
        </div>
      )}
    </Section>
  );
}
