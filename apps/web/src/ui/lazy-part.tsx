import { type ComponentType, createElement, type ReactNode, use, useEffect, useReducer } from 'react';
import { Dialog } from './dialog.tsx';
import { ErrorState } from './error-state.tsx';

const CAUSE = 'The server could not be reached, or has been upgraded. Your edits are kept.';

type PropsOf<Part> = Part extends (props: infer Props) => ReactNode ? Props & object : never;

/** Puts the notice of a part that could not be loaded where the part would be. */
type Frame<Props> = (notice: ReactNode, props: Props) => ReactNode;

/** The frame for a part that is a dialog. */
export function inDialog(title: string): Frame<{ onClose(): void }> {
  return (notice, { onClose }) => (
    <Dialog onOpenChange={onClose} title={title}>
      {notice}
    </Dialog>
  );
}

/** A component that is fetched on first use. Unlike with `lazy`, a failure leaves the page and its unsaved edits alone. */
export function lazyPart<Module, Name extends keyof Module>(
  load: () => Promise<Module>,
  name: Name,
  frame: Frame<PropsOf<Module[Name]>> = (notice) => notice,
): ((props: PropsOf<Module[Name]>) => ReactNode) & { preload(): Promise<void> } {
  type Props = PropsOf<Module[Name]>;
  let loaded: ComponentType<Props> | undefined;
  let attempt: Promise<void> | undefined;

  function preload(): Promise<void> {
    attempt = load().then(
      (module) => {
        loaded = module[name] as ComponentType<Props>;
      },
      () => undefined,
    );
    return attempt;
  }

  function Failed({ onLoaded }: { onLoaded(): void }): ReactNode {
    // Opening it again is another try.
    useEffect(
      () => () => {
        attempt = undefined;
      },
      [],
    );
    async function retry(): Promise<void> {
      await preload();
      if (loaded) return onLoaded();
      // A browser may remember a failed import for as long as the page lives, and an upgraded server has other files.
      const health = await fetch('/healthz').catch(() => undefined);
      if (health?.ok) location.reload();
    }
    return <ErrorState error={CAUSE} onRetry={retry} />;
  }

  function Part(props: Props): ReactNode {
    const [, redraw] = useReducer((count) => count + 1, 0);
    if (!loaded) use(attempt ?? preload());
    return loaded ? createElement(loaded, props) : frame(<Failed onLoaded={redraw} />, props);
  }
  return Object.assign(Part, { preload });
}
