import { inDialog, lazyPart } from '../../ui/lazy-part.tsx';

/** The clash dialog, fetched on first use. It needs a `Suspense` above it. */
export const ClashDialog = lazyPart(
  () => import('./clash-dialog.tsx'),
  'ClashDialog',
  inDialog('This flow was changed elsewhere'),
);
