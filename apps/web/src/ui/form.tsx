import type { ComponentProps, ReactNode } from 'react';

/** A form that the app submits, and not the browser. */
export function Form({ onSubmit, ...props }: ComponentProps<'form'> & { onSubmit: () => void }): ReactNode {
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        event.stopPropagation();
        onSubmit();
      }}
      {...props}
    />
  );
}
