import { useParams } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { NotFoundPage } from '../../shell/not-found-page.tsx';
import { appKinds } from './kinds/registry.ts';

/** A page of the kind of tool that the address names. */
export function KindPage(): ReactNode {
  const { kind = '', name } = useParams({ strict: false });
  const { NewPage = NotFoundPage, NamedPage = NotFoundPage } = appKinds.get(kind) ?? {};
  return name === undefined ? <NewPage /> : <NamedPage name={name} />;
}
