import type { z } from 'zod';

/** A kind of system that a workspace can hold connections to. */
export interface ConnectorSpec<Fields extends z.ZodObject = z.ZodObject> {
  title: string;
  /** What a person gives to connect. The body of the route derives from it. */
  fields: Fields;
}
