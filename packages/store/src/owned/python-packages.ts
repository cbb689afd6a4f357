import type { PythonPackage } from '@bridle/api';
import { Owned } from './owned.ts';

export interface StoredPackage extends Omit<PythonPackage, 'neededBy' | 'usedBy'> {
  /** Its metadata's `Requires-Dist` and `Provides-Extra`. */
  requires: string[];
  extras: string[];
  /** The packages that those came to. */
  dependencies: string[];
  /** The version of Python whose bytecode its archive holds. */
  compiledFor: string;
}

/** A package is kept as it came, and compiled for the sandbox. */
export type PackagePart = 'wheel' | 'archive';

const CHUNK_BYTES = 256 * 1024;

/** A workspace's Python packages, one version of each. Change them in a transaction. */
export class PythonPackages extends Owned {
  async list(): Promise<StoredPackage[]> {
    const rows = await this.selectOwn('python_packages').select('details').orderBy('name').execute();
    return rows.map(({ details }) => JSON.parse(details));
  }

  /** Undefined if the package has gone. One query, so that a change meanwhile cannot cut it short. */
  async read(sha256: string, part: PackagePart): Promise<Uint8Array | undefined> {
    const chunks = this.selectOwn('python_package_chunks').select('content').where('sha256', '=', sha256);
    const rows = await chunks.where('part', '=', part).orderBy('number').execute();
    return rows.length > 0 ? Buffer.concat(rows.map(({ content }) => content)) : undefined;
  }

  async put(stored: StoredPackage, parts: Partial<Record<PackagePart, Uint8Array>> = {}): Promise<void> {
    const { name, sha256 } = stored;
    await this.upsertOwn('python_packages', { name }, { details: JSON.stringify(stored) });
    for (const [part, bytes] of Object.entries(parts)) {
      await this.deleteOwn('python_package_chunks').where('sha256', '=', sha256).where('part', '=', part).execute();
      for (let number = 0; number * CHUNK_BYTES < bytes.length; number++) {
        const content = bytes.subarray(number * CHUNK_BYTES, (number + 1) * CHUNK_BYTES);
        await this.insertOwn('python_package_chunks', { sha256, part, number, content });
      }
    }
  }

  async remove({ name, sha256 }: StoredPackage): Promise<void> {
    await this.deleteOwn('python_packages').where('name', '=', name).execute();
    await this.deleteOwn('python_package_chunks').where('sha256', '=', sha256).execute();
  }
}
