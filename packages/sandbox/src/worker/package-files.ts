import { inflateSync } from 'node:zlib';
import { errno, type FileNode, type FileSystem } from './internals.ts';

/** A folder's entries by name. A file is its deflated bytes. */
export type Folder = Map<string, Folder | Entry>;

interface Entry {
  packed: Buffer;
  size: number;
}

const modes = { folder: 0o40555, file: 0o100444 };

/** The files of some archives, each of which `python/wheels.py` wrote, as one tree. */
export function readArchives(archives: Buffer[]): Folder {
  const root: Folder = new Map();
  for (const archive of archives) {
    let at = archive.indexOf('\n') + 1;
    const index: [path: string, length: number, size: number][] = JSON.parse(archive.toString('utf8', 0, at));
    for (const [path, length, size] of index) {
      const names = path.split('/');
      let folder: Folder | Entry = root;
      for (const name of names.slice(0, -1))
        if (folder instanceof Map) folder = folder.getOrInsertComputed(name, () => new Map());
      if (folder instanceof Map)
        folder.set(names.at(-1) as string, { packed: archive.subarray(at, at + length), size });
      at += length;
    }
  }
  return root;
}

/**
 * Shows a tree as the read-only `/packages`, until the files are next put back. A node is made when it is first looked
 * up, so a call pays only for what it opens.
 */
export function mountPackages(files: FileSystem, tree: Folder): void {
  const { dir, file } = files.filesystems.MEMFS.ops_table;
  const failing = (code: number) => (): never => {
    throw new files.ErrnoError(code);
  };
  const refuse = failing(errno.readOnly);
  const changes = { setattr: refuse, mknod: refuse, rename: refuse, unlink: refuse, rmdir: refuse, symlink: refuse };

  function addNode(parent: FileNode, name: string, content: Folder | Entry): FileNode {
    const node = new files.FSNode(parent, name, content instanceof Map ? modes.folder : modes.file, 0);
    // Python lists a folder again whenever its time has changed.
    Object.assign(node, { atime: 0, mtime: 0, ctime: 0 });
    if (content instanceof Map) {
      node.stream_ops = dir.stream;
      node.node_ops = {
        ...changes,
        getattr: dir.node.getattr,
        readdir: () => ['.', '..', ...content.keys()],
        lookup: (_: FileNode, child: string) => addNode(node, child, content.get(child) ?? failing(errno.missing)()),
      };
    } else {
      let bytes: Uint8Array | undefined;
      node.usedBytes = content.size;
      node.stream_ops = { ...file.stream, write: refuse, msync: refuse, mmap: refuse };
      node.node_ops = { getattr: file.node.getattr, setattr: refuse };
      Object.defineProperty(node, 'contents', { get: () => (bytes ??= inflateSync(content.packed)) });
    }
    files.hashAddNode(node);
    return node;
  }

  addNode(files.root, 'packages', tree);
}
