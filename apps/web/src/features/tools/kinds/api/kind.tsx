import { ownFields } from '@bridle/flow';
import { Link } from '@tanstack/react-router';
import { Globe } from 'lucide-react';
import { Button } from '../../../../ui/button.tsx';
import type { AppKind, DraftOf } from '../tool-kind.ts';
import { RequestCard } from './request-card.tsx';
import { ShopOffer } from './shop-offer.tsx';

export const apiKind: AppKind<DraftOf<'api'>> = {
  AddButton: () => (
    <Button asChild icon={Globe} variant="primary">
      <Link to="/tools/import">Import an API</Link>
    </Button>
  ),
  Overview: ({ tools }) => !tools.some(({ kind }) => kind === 'api') && <ShopOffer />,
  studio: {
    SourceCard: RequestCard,
    fieldsOf: ({ request, parameters }) => ownFields(request, parameters),
    isReviewedTogether: true,
  },
};
