import type { FlowFile } from '@bridle/flow';
import type { WorkspaceData } from '@bridle/store';
import type { MiddlewareHandler } from 'hono';
import type { Job } from '../platform/jobs/jobs.ts';
import type { Services } from '../platform/services.ts';

/** What a trigger does on the server. */
export interface TriggerBehaviour {
  /** One for each of its routes. */
  handlers: object;
  /** Wraps every answer under a path, a refusal too. */
  middleware?: Record<string, MiddlewareHandler>;
  /** Its background work, which servers and workers run. */
  job?(services: Services): Job;
  /** Throws to refuse a file that is about to become a flow's live version. */
  checkPublish?(data: WorkspaceData, flowId: string, file: FlowFile): Promise<void>;
  /** Runs in the transaction that makes a file a flow's live version or, with no file, deletes the flow. */
  followLiveVersion?(data: WorkspaceData, flowId: string, live: FlowFile | undefined): Promise<void>;
}
