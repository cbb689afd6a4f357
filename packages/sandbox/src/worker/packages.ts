import { megabyte } from '../limits.ts';
import type { SavedFiles } from './files.ts';
import type { FileSystem } from './internals.ts';
import type { MemoryChanges, SavedMemory } from './memory.ts';
import { type Folder, mountPackages, readArchives } from './package-files.ts';

/** Comes before a call that imports packages. `held-packages.ts` has the other side. */
export interface PackagesHead {
  /** Names one workspace's packages, as they are now. */
  key: string;
  /** The keys that the worker goes on holding. */
  keep: string[];
  /** The length of each archive that follows. Absent if the worker holds them already. */
  lengths?: number[];
  /** The import statements that the tool begins with. */
  imports: string;
}

interface Parts {
  fileSystem: FileSystem;
  files: SavedFiles;
  memory: SavedMemory;
  /** Runs the statements with no way to the server. False if they failed, printed or asked for anything. */
  preload(imports: string): boolean;
}

const keptBytes = 96 * megabyte;
const keptPreloads = 32;

/** The packages that a worker holds, and the interpreter's memory after each tool's opening imports. */
export class Packages {
  readonly #parts: Parts;
  readonly #trees = new Map<string, Folder>();
  /** The least recently used comes first. */
  readonly #preloads = new Map<string, { key: string; changes: MemoryChanges }>();

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  /** Makes a clean interpreter ready for one call. */
  prepare(message: Buffer): void {
    let at = message.indexOf('\n') + 1;
    const { key, keep, lengths, imports }: PackagesHead = JSON.parse(message.toString('utf8', 0, at));
    for (const held of this.#trees.keys()) if (!keep.includes(held)) this.#trees.delete(held);
    for (const [id, preload] of this.#preloads) if (!keep.includes(preload.key)) this.#preloads.delete(id);
    const archives = lengths?.map((length) => {
      at += length;
      return message.subarray(at - length, at);
    });
    if (archives) this.#trees.set(key, readArchives(archives));
    const tree = this.#trees.get(key) as Folder;

    const id = `${key}\n${imports}`;
    const preload = this.#preloads.get(id) ?? { key, changes: this.#preload(tree, imports) };
    this.#preloads.delete(id);
    this.#preloads.set(id, preload);
    this.#dropOldest();
    this.#parts.memory.apply(preload.changes);
    mountPackages(this.#parts.fileSystem, tree);
  }

  /** Imports that do more than fill memory are not saved, and each call runs them itself. */
  #preload(tree: Folder, imports: string): MemoryChanges {
    const { fileSystem, files, memory, preload } = this.#parts;
    mountPackages(fileSystem, tree);
    const changes = preload(imports) && !files.isChanged() ? memory.changes() : [];
    memory.restore();
    files.restore();
    return changes;
  }

  #dropOldest(): void {
    let bytes = 0;
    for (const [index, [id, { changes }]] of [...this.#preloads].reverse().entries()) {
      for (const { content } of changes) bytes += content.length;
      if (index > 0 && (bytes > keptBytes || index >= keptPreloads)) this.#preloads.delete(id);
    }
  }
}
