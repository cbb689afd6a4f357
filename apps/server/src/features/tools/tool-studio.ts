import { type DraftEdit, personOf, type ToolDraft } from '@bridle/api';
import { isPrivateHost } from '@bridle/egress';
import {
  asPublished,
  BridleError,
  describeChanges,
  type ImportedTool,
  originVariableOf,
  type ReviewedTool,
} from '@bridle/flow';
import { draftChanged, notFound, type StoredDraft } from '@bridle/store';
import { audited } from '../../platform/audit.ts';
import type { Scope } from '../../platform/http/handler.ts';
import { importers } from './importers.ts';
import { draftsOf } from './kinds/registry.ts';
import { auditedSparingLiveSecrets } from './live-uses.ts';
import { keepSecrets, storeSecrets } from './tool-secrets.ts';

interface ImportOptions {
  revision?: number;
  replaceSecrets?: boolean;
}

function secretsOf({ parameters }: ReviewedTool): string | false {
  const names = new Set(parameters.flatMap(({ secret }) => secret ?? []));
  return names.size > 0 && `Secrets: ${[...names].join(', ')}`;
}

function givesSecret({ parameters, add = [] }: Omit<DraftEdit, 'revision'>, tool: ReviewedTool): boolean {
  return (
    parameters.some(({ value }) => value) ||
    tool.parameters.some(({ name, secret }) => secret && add.some((field) => field.name === name))
  );
}

/** One person's work on an API or MCP tool: import, edit, review, publish. Each is a revision. */
export class ToolStudio {
  readonly #scope: Scope;
  readonly #by: string;
  readonly #name: string;

  constructor(scope: Scope, name: string) {
    this.#scope = scope;
    this.#by = personOf(scope.principal).email;
    this.#name = name;
  }

  async read(): Promise<ToolDraft> {
    return this.#view(await this.#draft());
  }

  /** Pasting again replaces the request, and keeps its secrets and what was written about the tool and its reply. */
  async import(
    given: ImportedTool<ReviewedTool>,
    source: string,
    { revision, replaceSecrets = false }: ImportOptions = {},
  ): Promise<ToolDraft> {
    const name = this.#name;
    const before = await this.#scope.data.toolDrafts.find(name);
    const isTaken = before
      ? revision === 0 || before.tool.kind !== given.tool.kind
      : await this.#scope.data.tools.find({ name, version: 'latest' });
    if (isTaken) throw new BridleError('tool_changed', `There is already a tool "${name}". Choose another name.`);
    if (before && revision !== undefined && revision !== before.revision) throw draftChanged(name, before.revision);

    const saved = await auditedSparingLiveSecrets(this.#scope, async ({ data, audit }) => {
      const imported = before ? await keepSecrets(data, before.tool, given, replaceSecrets) : given;
      const tool = await storeSecrets(data, name, imported);
      if (before)
        Object.assign(tool, { description: tool.description || before.tool.description, shape: before.tool.shape });
      const changes = [`Imported from ${source}`, ...(before ? describeChanges(before.tool, tool, false) : [])];
      const draft = { name, tool, revision: before?.revision ?? 0, reviewed: false, notes: imported.notes };
      audit('tool.imported', name, secretsOf(tool));
      return data.toolDrafts.save(draft, this.#by, changes);
    });
    return this.#view(saved);
  }

  async edit({ revision, ...edit }: DraftEdit): Promise<ToolDraft> {
    const draft = await this.#draft(revision);
    const edited = await draftsOf(draft.tool).edit(draft.tool, edit);
    const saved = await auditedSparingLiveSecrets(this.#scope, async ({ data, audit }) => {
      const tool = await storeSecrets(data, draft.name, edited);
      if (givesSecret(edit, tool)) audit('secret.stored', draft.name, secretsOf(tool));
      const changes = describeChanges(draft.tool, tool, false);
      if (changes.length > 0) return data.toolDrafts.save({ ...draft, tool, reviewed: false }, this.#by, changes);
      const settlesGuesses = tool.parameters.some(
        ({ unsure }, index) => unsure !== draft.tool.parameters[index]?.unsure,
      );
      return settlesGuesses ? data.toolDrafts.save({ ...draft, tool }, this.#by, ['Confirmed a guess']) : draft;
    });
    return this.#view(saved);
  }

  async review(revision?: number): Promise<ToolDraft> {
    const draft = await this.#draft(revision);
    const parameters = draft.tool.parameters.map((parameter) => ({ ...parameter, unsure: false }));
    const reviewed = { ...draft, tool: { ...draft.tool, parameters }, reviewed: true };
    const saved = await audited(this.#scope, async ({ data, audit }) => {
      const stored = draft.reviewed ? draft : await data.toolDrafts.save(reviewed, this.#by, ['Confirmed the review']);
      audit('tool.reviewed', stored.name, `Revision ${stored.revision}`);
      return stored;
    });
    return this.#view(saved);
  }

  /** Refuses a draft that fails a check. */
  async assertPublishable(revision: number): Promise<void> {
    const failed = (await this.#view(await this.#draft(revision))).checks.filter(({ ok }) => !ok);
    if (failed.length === 0) return;
    const detail = failed.map((check) => check.detail ?? `Not met: ${check.title}.`).join(' ');
    throw new BridleError('checks_failed', detail, { data: { checks: failed } });
  }

  /** The checks that a definition would face here once reviewed. Nothing is stored. */
  async checksOf(tool: ReviewedTool): Promise<ToolDraft['checks']> {
    return (await this.#view({ name: this.#name, tool, revision: 0, reviewed: true, notes: [] })).checks;
  }

  async #draft(revision?: number): Promise<StoredDraft> {
    const draft = (await this.#scope.data.toolDrafts.find(this.#name)) ?? notFound('API or MCP tool', this.#name);
    if (revision !== undefined && revision !== draft.revision) throw draftChanged(this.#name, draft.revision);
    return draft;
  }

  async #view({ name, tool, revision, reviewed, notes }: StoredDraft): Promise<ToolDraft> {
    const latest = await this.#scope.data.tools.find({ name, version: 'latest' });
    const secrets = new Map((await this.#scope.data.secrets.list()).map((secret) => [secret.name, secret.origins]));
    const used = tool.parameters.flatMap(({ secret }) => secret ?? []);
    const values = used.length > 0 ? await this.#scope.data.secrets.open(used) : undefined;
    const secretValue = (secret: string): string => {
      const value = values?.get(secret)?.value;
      return typeof value === 'string' ? value : '';
    };
    const variables = await this.#scope.data.variables.values([originVariableOf(tool) ?? []].flat());
    const context = { reviewed, secrets, secretValue, variables, isPrivateHost };
    const checks = (await importers()).publishChecks(tool, context);
    const changed = !latest || describeChanges(latest.definition, asPublished(tool), false).length > 0;
    const state = { name, revision, reviewed, latestVersion: latest?.version ?? null, changed, notes };
    const own = await draftsOf(tool).state?.(this.#scope.data, tool);
    return { ...tool, ...state, checks: [...checks, ...(own?.checks ?? [])], ...own?.fields } as ToolDraft;
  }
}
