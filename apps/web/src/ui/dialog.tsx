import { clsx } from 'clsx';
import { X } from 'lucide-react';
import { Dialog as Radix } from 'radix-ui';
import { type ReactNode, useRef } from 'react';
import { Button, type ButtonProps } from './button.tsx';
import { Form } from './form.tsx';
import { DOUBLE_PRESS_MILLISECONDS } from './second-press.ts';

const widths = { sm: 'w-100', md: 'w-130', lg: 'w-190', xl: 'w-340' };

export interface DialogProps {
  /** Left out for one that is open for as long as it is mounted. */
  open?: boolean;
  onOpenChange: (open: boolean) => void;
  title: ReactNode;
  description?: ReactNode;
  footer?: ReactNode;
  /** The main button. It ends the footer, after Cancel, and submits the form if there is one. */
  action?: ButtonProps & { label: string };
  size?: keyof typeof widths;
  /** Makes the body and footer a form. */
  onSubmit?: () => void;
  children?: ReactNode;
}

/** A modal window. Focus starts on its first control and returns to where it was. */
export function Dialog({ open = true, onOpenChange, ...props }: DialogProps): ReactNode {
  return (
    <Radix.Root open={open} onOpenChange={onOpenChange}>
      <Radix.Portal>
        <Radix.Overlay className="fixed inset-0 z-50 bg-[rgb(0_0_0/0.4)]">
          <DialogWindow {...props} />
        </Radix.Overlay>
      </Radix.Portal>
    </Radix.Root>
  );
}

function DialogWindow({
  title,
  description,
  footer,
  action,
  size = 'md',
  onSubmit,
  children,
}: Omit<DialogProps, 'open' | 'onOpenChange'>): ReactNode {
  const opener = useRef(document.activeElement as HTMLElement | null);
  const openedAt = useRef(performance.now());
  const { label, ...button } = action ?? {};
  const layout = 'flex min-h-0 flex-col';
  const body = (
    <>
      {children && <div className="relative grid grid-cols-1 gap-3 overflow-auto px-4 pt-0.5 pb-4">{children}</div>}
      {(footer || action) && (
        <footer className="flex items-center justify-end gap-2 border-t max-sm:flex-wrap px-4 py-3">
          {footer}
          {action && (
            <>
              <Radix.Close asChild>
                <Button>Cancel</Button>
              </Radix.Close>
              <Button type={onSubmit ? 'submit' : 'button'} variant="primary" {...button}>
                {label}
              </Button>
            </>
          )}
        </footer>
      )}
    </>
  );
  return (
    <Radix.Content
      {...(description ? {} : { 'aria-describedby': undefined })}
      onCloseAutoFocus={() => opener.current?.focus()}
      onPointerDownOutside={(event) => {
        // The second half of the double click that opened it.
        if (event.detail.originalEvent.timeStamp - openedAt.current < DOUBLE_PRESS_MILLISECONDS) event.preventDefault();
      }}
      className={clsx(
        'floating fixed top-[12vh] left-1/2 flex max-h-[80vh] max-w-[calc(100vw-2rem)] -translate-x-1/2 flex-col',
        widths[size],
      )}
    >
      <header className="grid gap-1 p-4 pr-12 wrap-anywhere">
        <Radix.Title className="text-lg font-semibold">{title}</Radix.Title>
        {description && <Radix.Description className="text-text-2">{description}</Radix.Description>}
      </header>
      {onSubmit ? (
        <Form onSubmit={onSubmit} className={layout}>
          {body}
        </Form>
      ) : (
        <div className={layout}>{body}</div>
      )}
      <Radix.Close asChild>
        <Button variant="ghost" icon={X} aria-label="Close" className="absolute top-3 right-3" />
      </Radix.Close>
    </Radix.Content>
  );
}
