// The private parts of Pyodide and Emscripten that the worker relies on. Check them when Pyodide's version changes.

export type HostFunction = (...values: number[]) => unknown;
export type WasmImports = Record<string, Record<string, unknown>>;

export interface WasmExports {
  memory: { buffer: ArrayBuffer };
  __stack_pointer: { value: number };
  __indirect_function_table: { length: number; set(index: number, value: null): void };
  PyObject_CallNoArgs(callable: number): number;
}

export interface FileNode {
  mode: number;
  usedBytes: number;
  contents?: object;
  name_next?: FileNode;
  node_ops: object;
  stream_ops: object;
}

export interface FileStream {
  node: FileNode;
  shared: object;
  stream_ops: object;
}

type Write = (stream: FileStream, bytes: Int8Array, offset: number, length: number, position: number) => number;

export interface FileSystem {
  root: FileNode;
  nameTable: (FileNode | undefined)[];
  streams: (FileStream | null)[];
  nextInode: number;
  currentPath: string;
  ErrnoError: new (code: number) => Error;
  filesystems: {
    MEMFS: {
      ops_table: {
        file: { node: { getattr: unknown }; stream: { write: Write } };
        dir: { node: { getattr: unknown }; stream: object };
      };
      resizeFileStorage(node: FileNode, size: number): void;
    };
  };
  FSNode: new (parent: FileNode, name: string, mode: number, device: number) => FileNode;
  hashAddNode(node: FileNode): void;
  createNode(parent: FileNode, name: string, ...rest: number[]): FileNode;
  isFile(mode: number): boolean;
  isDir(mode: number): boolean;
  unlink(path: string): void;
}

export interface Pyodide {
  _module: { FS: FileSystem; ___stack_low: number };
  runPython(code: string): number;
}

/** Emscripten's error numbers, which are WASI's. */
export const errno = { invalid: 28, missing: 44, noSpace: 51, notImplemented: 52, readOnly: 69, denied: 2 } as const;
