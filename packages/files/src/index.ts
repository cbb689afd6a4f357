export * from './chunks.ts';
export * from './describe-file.ts';
export * from './disposition.ts';
export * from './is-binary.ts';
export * from './stored-file.ts';
export * from './stores/byte-store.ts';
export * from './stores/folder-store.ts';
export * from './stores/s3-store.ts';
