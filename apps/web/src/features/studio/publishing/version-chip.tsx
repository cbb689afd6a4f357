import type { ReactNode } from 'react';
import { Chip } from '../../../ui/chip.tsx';
import { useToolDraft } from '../draft/studio-context.ts';

/** The version that the draft is, or would become. */
export function VersionChip(): ReactNode {
  const { changed, latestVersion } = useToolDraft();
  return changed ? (
    <Chip>Draft v{(latestVersion ?? 0) + 1}</Chip>
  ) : (
    <Chip tone="succeeded">Published v{latestVersion}</Chip>
  );
}
