import type { ToolDraft, ToolSummary } from '@bridle/api';
import type { ToolKindName } from '@bridle/flow';
import type { ReactNode } from 'react';

export type DraftOf<Name extends ToolKindName> = Extract<ToolDraft, { kind: Name }>;

/** What the Review studio asks of a kind whose tools are reviewed. */
interface StudioParts<Draft> {
  /** What the draft was imported from. */
  SourceCard(props: { draft: Draft }): ReactNode;
  /** For a kind whose parameters a reviewer may add to: the ids of those that may be renamed or removed. */
  fieldsOf?(draft: Draft): { has(id: string): boolean };
  /** Whether several drafts can be reviewed at once, sharing a host and its credentials. */
  isReviewedTogether?: boolean;
}

/** How the app shows and edits the tools of one kind. */
export interface AppKind<Draft = never> {
  /** On the Tools page: the way to a first tool, and any card of the kind's own. */
  AddButton(): ReactNode;
  Overview?(props: { tools: ToolSummary[] }): ReactNode;
  /** The pages at `/tools/KIND` and `/tools/KIND/NAME`. The second is the editor of a kind that has no review. */
  NewPage?(props: object): ReactNode;
  NamedPage?(props: { name: string }): ReactNode;
  studio?: StudioParts<Draft>;
}
