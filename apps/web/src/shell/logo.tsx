import type { ReactNode } from 'react';

/** Bridle's mark. */
export function Logo({ size = 28 }: { size?: number }): ReactNode {
  return (
    <svg role="img" aria-label="Bridle" viewBox="0 0 28 28" width={size} height={size}>
      <rect width="28" height="28" rx="7" className="fill-primary" />
      <path
        d="M7 13.5h9a3.75 3.75 0 0 1 0 7.5h-5.5V7H15a3.25 3.25 0 0 1 0 6.5"
        className="fill-none stroke-on-primary stroke-2"
        strokeLinecap="round"
        strokeLinejoin="round"
      />
    </svg>
  );
}
