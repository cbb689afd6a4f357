import type { UseInfiniteQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Button, type ButtonProps } from './button.tsx';

/** Reads the next page of a list, for as long as there is one. */
export function NextPageButton({ pages, ...props }: ButtonProps & { pages: UseInfiniteQueryResult }): ReactNode {
  if (!pages.hasNextPage) return null;
  return (
    <Button repeatable loading={pages.isFetching} onClick={() => pages.fetchNextPage()} {...props}>
      {props.children ?? 'Show older'}
    </Button>
  );
}
