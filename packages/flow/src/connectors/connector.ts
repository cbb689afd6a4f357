import type { z } from 'zod';

/** A kind of system that a workspace can hold connections to. */
export interface ConnectorSpec<Fields extends z.ZodObject = z.ZodObject> {
  title: string;
  /** What a person gives to connect. The app's form and the body of the route derive from it. */
  fields: Fields;
}
