import type { JsonObject, Path } from '@bridle/flow';
import type { LucideIcon } from 'lucide-react';
import type { ComponentType } from 'react';
import type { WayProps } from '../endpoint/way.ts';

/** How the designer shows one kind of trigger, in the start node's panel. */
export interface TriggerForm {
  icon: LucideIcon;
  /** What a new one has beside its kind, its id and its switch. */
  initial?(): JsonObject;
  /** Its own settings, each with its own problems. `path` is the trigger's place in the config. */
  Fields: ComponentType<{ path: Path }>;
  /** The settings that `Fields` draws. The list shows the problems of any other. */
  settings: readonly string[];
}

/** A trigger's tab on the Endpoint page. */
export interface TriggerTab {
  /** As the page's address names it. */
  id: string;
  label: string;
  /** Its cards, which are stacked. */
  Panel: ComponentType<WayProps>;
}

/** What the app shows of a trigger. Both pages load every view, so its components are lazy parts. */
export interface TriggerView {
  form?: TriggerForm;
  tab?: TriggerTab;
}
