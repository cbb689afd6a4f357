export { namesCredential } from './credential-names.ts';
export * from './in-plain-text.ts';
export * from './looks-secret.ts';
export * from './name-words.ts';
export * from './secret-values.ts';
export * from './typed.ts';
