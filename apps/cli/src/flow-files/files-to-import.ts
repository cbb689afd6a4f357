import { basename } from 'node:path';
import { alertedFlow, calledFlows, calleesFirst, type FlowBundle, isSameFlow, toolsUsedIn } from '@bridle/flow';
import { CommandError } from '../failure.ts';
import { readBundle, STDIN } from '../read-file.ts';
import { filesAt } from './files-at.ts';

export interface FileToImport {
  file: string;
  slug: string;
  bundle: FlowBundle;
  /** The slugs of the flows that it calls, directly or not, or tells of trouble. */
  calls: string[];
  /** What of the file is not sent, a sentence each. */
  notes: string[];
}

function slugOf(file: string): string {
  const slug = basename(file).replace(/(\.flow)?\.json$/i, '');
  if (/^[A-Za-z\d][\w-]{0,63}$/.test(slug)) return slug;
  const why =
    file === STDIN ? 'Standard input has no name' : `The name of ${file} is no slug (letters, digits, - and _)`;
  throw new CommandError('usage', `${why}. Give --slug.`);
}

/** Reads every file before any is sent, so that a broken one changes nothing. */
export async function readFilesToImport(paths: string[], givenSlug?: string): Promise<Map<string, FileToImport>> {
  const files = await filesAt(paths);
  if (givenSlug !== undefined && files.length > 1) throw new CommandError('usage', '--slug is for one file.');
  const bySlug = new Map<string, FileToImport>();
  for (const file of files) {
    const bundle = await readBundle(file);
    const slug = givenSlug ?? slugOf(file);
    const twin = bySlug.get(slug)?.file;
    if (twin) throw new CommandError('usage', `${twin} and ${file} would both be the flow "${slug}".`);
    bySlug.set(slug, {
      file,
      slug,
      bundle,
      notes: [],
      calls: [bundle, ...Object.values(bundle.flows ?? {})].flatMap(calledFlows).concat(alertedFlow(bundle) ?? []),
    });
  }
  return bySlug;
}

/**
 * Called flows come first, and a flow's own file counts, not the copy in a caller's. Next come those that the server
 * has, so that a tool which they share with a new flow is updated before that looks for it.
 */
export function inImportOrder(files: ReadonlyMap<string, FileToImport>, existing: ReadonlySet<string>): FileToImport[] {
  const slugs = [...files.keys()].sort((a, b) => Number(existing.has(b)) - Number(existing.has(a)));
  return calleesFirst(slugs, (slug) => files.get(slug)?.calls ?? []).map((slug) => {
    const entry = files.get(slug) as FileToImport;
    const copies = new Map(Object.entries(entry.bundle.flows ?? {}));
    const needed = new Set(calledFlows(entry.bundle));
    for (const called of needed) {
      const copy = files.has(called) ? undefined : copies.get(called);
      for (const inner of copy ? calledFlows(copy) : []) needed.add(inner);
    }
    const flows = Object.fromEntries([...copies].filter(([called]) => needed.has(called) && !files.has(called)));
    const notes = [...copies].flatMap(([called, copy]) => {
      const own = files.get(called);
      if (own)
        return isSameFlow(own.bundle, copy)
          ? []
          : `Its copy of the flow ${called} was left out for ${own.file}, which differs.`;
      return entry.calls.includes(called) ? [] : `The flow ${called} was left out, since no node calls it.`;
    });
    // A tool that only a left-out copy uses goes with it.
    const gone = toolsUsedIn(entry.bundle).difference(toolsUsedIn({ ...entry.bundle, flows }));
    const tools = Object.fromEntries(Object.entries(entry.bundle.tools ?? {}).filter(([name]) => !gone.has(name)));
    return { ...entry, notes, bundle: { ...entry.bundle, flows, tools } };
  });
}
