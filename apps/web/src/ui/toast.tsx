import { X } from 'lucide-react';
import { Toast } from 'radix-ui';
import type { ReactNode } from 'react';
import { create } from 'zustand';
import { Button } from './button.tsx';
import { StatusIcon } from './status.tsx';

interface ToastOptions {
  tone?: 'succeeded' | 'failed';
  action?: { label: string; onClick: () => void };
}

const useToasts = create<(ToastOptions & { message: string })[]>(() => []);

function dismiss(message: string): void {
  useToasts.setState((toasts) => toasts.filter((other) => other.message !== message), true);
}

/** Shows a short message for a few seconds. The same message is shown only once at a time. */
export function toast(message: string, options: ToastOptions = {}): void {
  dismiss(message);
  useToasts.setState((toasts) => [...toasts.slice(-3), { message, ...options }], true);
}

/** Says why something was not done. */
export function toastFailure({ message }: Error): void {
  toast(message, { tone: 'failed' });
}

/** Where toasts appear. Mounted once. */
export function Toaster(): ReactNode {
  const toasts = useToasts();
  return (
    <Toast.Provider>
      {toasts.map(({ message, tone = 'succeeded', action }) => (
        <Toast.Root
          key={message}
          duration={tone === 'failed' || action ? 10_000 : 4000}
          onOpenChange={() => dismiss(message)}
          className="floating pointer-events-auto flex items-center gap-2 py-1.5 pr-1.5 pl-3"
        >
          <StatusIcon status={tone} />
          <Toast.Description className="min-w-0 flex-1 wrap-anywhere">{message}</Toast.Description>
          {action && (
            <Toast.Action asChild altText={action.label}>
              <Button size="sm" onClick={action.onClick}>
                {action.label}
              </Button>
            </Toast.Action>
          )}
          <Toast.Close asChild>
            <Button variant="ghost" size="sm" icon={X} aria-label="Dismiss" />
          </Toast.Close>
        </Toast.Root>
      ))}
      <Toast.Viewport className="fixed bottom-18 left-1/2 z-70 flex w-max max-w-[min(32rem,100vw-2rem)] -translate-x-1/2 flex-col items-center gap-2 outline-none md:bottom-4" />
    </Toast.Provider>
  );
}
