import { anyJson, flowFile, flowProblem, listOf } from '@bridle/flow';
import { reportedFinding } from '@bridle/scan';
import { z } from 'zod';
import { paging, type Route, timestamp } from './route.ts';
import { run, runSummary } from './runs.ts';

export const flowSummary = z.object({
  id: z.string().describe('Never changes. A later flow may have the same slug, but not the same id.'),
  slug: z.string(),
  name: z.string(),
  description: z.string().nullable(),
  liveVersion: z.int().nullable().describe('The version that the endpoint runs.'),
  latestVersion: z.int().nullable(),
  changed: z.boolean().describe('Whether the draft differs from the live version.'),
  url: z.string().describe('The endpoint.'),
  updatedAt: timestamp,
  updatedBy: z.string().nullable().describe('The address of the person who last saved the draft. Null for an example.'),
  publishedAt: timestamp.nullable().describe('When the live version was published.'),
  publishedBy: z.string().nullable().describe('The address of the person who published the live version.'),
});
export type FlowSummary = z.output<typeof flowSummary>;

export const MOST_TAGS = 20;

/** Tags that differ only in case or spacing are one. */
export function normalTag(typed: string): string {
  return typed.normalize('NFC').toLowerCase().replace(/\s+/g, ' ').trim();
}

const tagName = z
  .string()
  .overwrite(normalTag)
  .min(1, 'A tag cannot be empty')
  .max(40, 'A tag has at most 40 characters')
  .refine((tag) => !/[,\p{Cc}\p{Cs}]/u.test(tag), 'A tag cannot hold a comma or a control character');
const tagNames = z.array(tagName).max(MOST_TAGS, `A flow has at most ${MOST_TAGS} tags`);

export const flowTag = z.object({ name: z.string(), flows: z.int().describe('How many flows have it.') });
export type FlowTag = z.output<typeof flowTag>;

export const presentPerson = z.object({
  email: z.string(),
  away: z.boolean().describe('All their tabs with the flow are in the background.'),
});
export type PresentPerson = z.output<typeof presentPerson>;

export const flowListItem = flowSummary.extend({
  tags: z.array(z.string()),
  nodes: z.int(),
  scripted: z.boolean().describe('Whether an agent in it uses the scripted provider.'),
  triggers: z.array(z.string()).describe('The kinds of trigger that are on in the live version.'),
  lastRun: runSummary.nullable(),
});
export type FlowListItem = z.output<typeof flowListItem>;

export const flowDetail = flowSummary.extend({
  flow: flowFile.describe('The draft.'),
  revision: z.int().describe('Rises with each save of the draft.'),
  problems: z.array(flowProblem),
});
export type FlowDetail = z.output<typeof flowDetail>;

/** Which draft the caller has seen, so that nothing is done to another. */
export const seenDraft = z.object({
  flowId: z.string().optional().describe('Refuses with 404 unless the flow has this id.'),
  revision: z.int().optional().describe('Refuses with 409 unless the draft is at this revision.'),
});
export type SeenDraft = z.output<typeof seenDraft>;

const seenFlow = seenDraft.pick({ flowId: true });

export const flowVersion = z.object({
  version: z.int(),
  note: z.string().nullable(),
  live: z.boolean(),
  by: z.string().describe('The address of the person who published it.'),
  createdAt: timestamp,
});
export type FlowVersion = z.output<typeof flowVersion>;

export const acceptance = reportedFinding.extend({ reason: z.string(), by: z.string(), at: timestamp });
export type Acceptance = z.output<typeof acceptance>;

/** A high finding that holds back a change, and the flow that would have it. */
export type BlockingFinding = z.output<typeof reportedFinding> & { flow: string };

/** What lets a change go live in spite of high findings. */
export const accepting = z.object({
  acceptFindings: z
    .string()
    .trim()
    .min(1, 'Give the reason why the findings are acceptable')
    .max(2000)
    .optional()
    .describe('Accepts the high findings, for this reason.'),
  fingerprints: z.array(z.string()).optional().describe('With acceptFindings: accepts these findings and no other.'),
});
export type Accepting = z.output<typeof accepting>;

/** A live flow that calls another, and each use of a name that the other's next version lacks, in words. */
export type StaleCaller = { slug: string; name: string; uses: string[] };

const skipCallers = z
  .boolean()
  .optional()
  .describe('Goes on although a calling flow uses a name that the version lacks.');

const live = z.object({
  version: z.int(),
  url: z.string(),
  opens: z.array(z.string()).describe('The triggers that this has switched on or opened wider, in words.'),
});

export const flowRoutes = {
  'GET /api/flows': {
    summary: 'List flows, the last changed first',
    permission: 'read',
    query: z.object({
      q: z.string().max(200).optional().describe('Words that must all be in the name, slug, description or tags.'),
      tag: z
        .string()
        .transform((tags) => tags.split(',').filter((tag) => tag.trim()))
        .pipe(tagNames)
        .optional()
        .describe('Tags, with commas between them. A flow must have them all.'),
      slug: z.string().optional().describe('Only the flow with this slug.'),
      live: z
        .stringbool()
        .optional()
        .describe('Only the flows that have a live version, or only those that have none.'),
      cursor: paging.cursor,
      limit: paging.limit.unwrap().optional().describe('Without it, all flows are listed.'),
    }),
    response: listOf(flowListItem).extend({ total: z.int().describe('How many flows match, on all pages.') }),
  },
  'GET /api/flow-tags': {
    summary: 'List the tags that flows have, by name',
    permission: 'read',
    response: listOf(flowTag),
  },
  'PATCH /api/flows/:slug/tags': {
    summary: 'Add and remove a flow’s tags, which are kept in lower case. They are no part of its draft or versions.',
    permission: 'edit',
    body: z.strictObject({ add: tagNames.default([]), remove: tagNames.default([]), ...seenFlow.shape }),
    response: z.object({ tags: z.array(z.string()) }),
  },
  'POST /api/flows/:slug/presence': {
    summary: 'Say that a tab has a flow open, and learn who else has and whether the flow has changed',
    permission: 'read',
    body: z.strictObject({
      tab: z.string().min(1).max(64).describe('Any id of the caller’s own, new for each opening.'),
      state: z
        .enum(['here', 'away', 'gone'])
        .describe('Unless it is said again, here lasts 10 s and away 100 s at least.'),
    }),
    response: flowDetail
      .pick({ id: true, revision: true, liveVersion: true, latestVersion: true })
      .extend({ others: z.array(presentPerson) }),
  },
  'POST /api/flows': {
    summary: 'Create a draft from a flow file, under a free slug made from its name. It may have problems.',
    permission: 'edit',
    body: flowFile,
    response: flowDetail,
    status: 201,
  },
  'GET /api/flows/:slug': {
    summary: 'Read a flow and its draft',
    permission: 'read',
    query: seenFlow,
    response: flowDetail,
  },
  'PUT /api/flows/:slug': {
    summary: 'Create or replace a draft. A flow file with errors is refused.',
    permission: 'edit',
    body: flowFile,
    response: flowDetail,
  },
  'PUT /api/flows/:slug/draft': {
    summary:
      'Save a draft, errors and all. Its test cases follow what it renames. 409 unless revision is the stored one.',
    permission: 'edit',
    body: z.strictObject({ flow: flowFile, revision: z.int(), ...seenFlow.shape }),
    response: flowDetail,
  },
  'DELETE /api/flows/:slug': {
    summary: 'Delete a flow and revoke the keys that run it alone. Its runs stay. 409 while another flow calls it.',
    permission: 'publish',
    query: seenFlow,
  },
  'POST /api/flows/:slug/publish': {
    summary:
      'Freeze the draft, without its pins, as the next version and make it live. 422 with findings if the scan has a high one in it or a new one in a flow that calls it, with tests if one fails, or with callers if one uses a name that it lacks.',
    permission: 'publish',
    body: z.object({
      note: z.string().max(2000).optional(),
      skipTests: z.boolean().optional(),
      skipCallers,
      ...accepting.shape,
      ...seenDraft.shape,
    }),
    response: live,
  },
  'GET /api/flows/:slug/acceptances': {
    summary: 'List the findings that were accepted, the newest first',
    permission: 'read',
    response: listOf(acceptance),
  },
  'POST /api/flows/:slug/rollback': {
    summary:
      'Make an existing version live. 422 with findings if that gives it, or a flow that calls it, a new high one, or with callers if one uses a name that it lacks.',
    permission: 'publish',
    body: z.strictObject({ version: z.int(), skipCallers, ...accepting.shape, ...seenFlow.shape }),
    response: live,
  },
  'GET /api/flows/:slug/versions': {
    summary: 'List versions, the newest first',
    permission: 'read',
    response: listOf(flowVersion),
  },
  'GET /api/flows/:slug/versions/:version': {
    summary: 'Read a version',
    permission: 'read',
    response: flowVersion.extend({
      flow: flowFile,
      replaced: z.array(z.string()).describe('Its tools and flows that were deleted, and whose names others have.'),
    }),
  },
  'POST /api/flows/:slug/test': {
    summary: 'Start a run of the draft. Its tool calls are real, and are charged.',
    permission: 'run',
    body: z.strictObject({
      input: anyJson.optional(),
      customer: z.string().min(1).max(255).optional(),
      conversation: z.string().min(1).max(255).optional(),
      upTo: z.string().optional().describe('Runs only this node and those before it.'),
      reuse: z.string().optional().describe('With upTo: a run whose input and earlier values are taken over.'),
      ...seenDraft.shape,
    }),
    response: run,
    status: 202,
  },
} satisfies Record<string, Route>;
