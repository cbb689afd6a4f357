import { type TriggerKind, triggerSpecs } from '@bridle/flow';

/** What merging the members of a union gives. */
export type Intersection<Union> = (Union extends unknown ? (member: Union) => void : never) extends (
  all: infer All,
) => void
  ? All
  : never;

/** The routes that the kinds of trigger bring with them. */
export const triggerRoutes: Intersection<(typeof triggerSpecs)[TriggerKind]['routes']> = Object.assign(
  {},
  ...Object.values(triggerSpecs).map(({ routes }) => routes),
);
