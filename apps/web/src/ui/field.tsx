import { clsx } from 'clsx';
import { type AriaAttributes, createContext, type ReactNode, use, useId } from 'react';

type ControlProps = AriaAttributes & { id?: string };

const FieldContext = createContext<ControlProps>({});

/** The attributes that tie a control to the Field around it. A control with a label of its own stays apart. */
export function useFieldControl(ownLabel?: string): ControlProps {
  return ownLabel ? { 'aria-label': ownLabel } : use(FieldContext);
}

interface FieldProps {
  label: ReactNode;
  hint?: ReactNode;
  error?: ReactNode;
  /** Puts the label beside the control. */
  inline?: boolean;
  className?: string;
  children: ReactNode;
}

/** A label and a hint or error around one control. */
export function Field({ label, hint, error, inline, className, children }: FieldProps): ReactNode {
  const id = useId();
  const note = error || hint;
  const control = {
    id,
    'aria-labelledby': `${id}-label`,
    'aria-describedby': note ? `${id}-note` : undefined,
    'aria-invalid': error ? true : undefined,
  };
  return (
    <div
      className={clsx(
        'grid content-start gap-y-1',
        inline ? 'grid-cols-[80px_minmax(0,1fr)] items-center gap-x-2' : 'grid-cols-1',
        className,
      )}
    >
      <label id={`${id}-label`} htmlFor={id} className={clsx('text-sm text-text-2', !inline && 'font-medium')}>
        {label}
      </label>
      <FieldContext value={control}>{children}</FieldContext>
      {note && (
        <p
          id={`${id}-note`}
          role={error ? 'alert' : undefined}
          className={clsx('text-sm', error ? 'text-failed' : 'text-text-3', inline && 'col-start-2')}
        >
          {note}
        </p>
      )}
    </div>
  );
}
