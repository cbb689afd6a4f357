import type { JsonObject, Path } from '@bridle/flow';
import type { LucideIcon } from 'lucide-react';
import type { ComponentType } from 'react';

/** How the designer shows one kind of trigger. */
export interface TriggerKind {
  /** In lower case, as in "Add a schedule". */
  name: string;
  icon: LucideIcon;
  /** A flow has at most one. */
  isSingle?: boolean;
  /** What a new one has beside its kind, its id and its switch. */
  initial(): JsonObject;
  /** Its own settings, each with its own problems. `path` is the trigger's place in the config. */
  Fields: ComponentType<{ path: Path }>;
  /** The settings that `Fields` draws. The list shows the problems of any other. */
  settings: readonly string[];
}
