import { sandboxLimits } from '../limits.ts';
import { errno, type FileNode, type FileSystem } from './internals.ts';

/** What an empty file or a folder counts as. */
const nodeBytes = 4096;

/** Makes all growth count against the limit. Gives the count. */
function limitGrowth(files: FileSystem): { used: number } {
  const count = { used: 0 };
  const charge = (bytes: number): void => {
    if (count.used + bytes > sandboxLimits.fileBytes) throw new files.ErrnoError(errno.noSpace);
    count.used += Math.max(bytes, 0);
  };
  const { MEMFS } = files.filesystems;
  const operations = MEMFS.ops_table.file.stream;
  const { write } = operations;
  const { resizeFileStorage } = MEMFS;
  const { createNode } = files;
  operations.write = (stream, bytes, offset, length, position) => {
    charge(position + length - stream.node.usedBytes);
    return write(stream, bytes, offset, length, position);
  };
  MEMFS.resizeFileStorage = (node, size) => {
    charge(size - node.usedBytes);
    resizeFileStorage(node, size);
  };
  files.createNode = (parent, name, ...rest) => {
    charge(nodeBytes + name.length);
    return createNode(parent, name, ...rest);
  };
  return count;
}

function allNodes(files: FileSystem): FileNode[] {
  const nodes = new Set([files.root]);
  for (const first of files.nameTable) for (let node = first; node; node = node.name_next) nodes.add(node);
  return [...nodes];
}

/** Gives the function that puts an object's own fields back as they are now, and drops any others. */
function remember(object: object): () => void {
  const fields = { ...object };
  return () => {
    for (const key of Object.keys(object)) if (!Object.hasOwn(fields, key)) Reflect.deleteProperty(object, key);
    Object.assign(object, fields);
  };
}

export interface SavedFiles {
  restore(): void;
  /** Whether a file was made or left open, or the working folder is another. */
  isChanged(): boolean;
}

/** Caps the virtual files, and saves them as they are now. */
export function saveFiles(files: FileSystem): SavedFiles {
  // Terminals hold unwritten bytes of their own.
  for (const device of ['tty', 'tty1', 'stdin', 'stdout', 'stderr']) files.unlink(`/dev/${device}`);
  const nodes = allNodes(files);
  const refuse = (): never => {
    throw new files.ErrnoError(errno.readOnly);
  };
  // The bytes of the files that are here already are not saved, so they must never change.
  for (const node of nodes.filter(({ mode }) => files.isFile(mode))) {
    node.stream_ops = { ...node.stream_ops, write: refuse, msync: refuse, mmap: refuse };
    node.node_ops = { ...node.node_ops, setattr: refuse };
  }
  const open = files.streams.filter((stream) => stream !== null);
  // The standard streams are Pyodide's, and lead to the process's own. A copy made with `dup` must lead nowhere.
  for (const stream of open) {
    stream.stream_ops = {
      read: () => 0,
      write: (_stream: unknown, _bytes: unknown, _offset: number, length: number) => length,
    };
  }
  const listings = nodes.flatMap((node) => (files.isDir(node.mode) && node.contents ? [node.contents] : []));
  const restorers = [...nodes, ...listings, ...open, ...open.map((stream) => stream.shared)].map(remember);
  const { nextInode, currentPath } = files;
  const nameTable = files.nameTable.slice();
  const streams = files.streams.slice();
  const count = limitGrowth(files);
  return {
    restore() {
      for (const restore of restorers) restore();
      Object.assign(files, { nextInode, currentPath, nameTable: nameTable.slice(), streams: streams.slice() });
      count.used = 0;
    },
    isChanged: () =>
      count.used > 0 ||
      files.currentPath !== currentPath ||
      files.streams.some((stream, descriptor) => stream !== (streams[descriptor] ?? null)),
  };
}
