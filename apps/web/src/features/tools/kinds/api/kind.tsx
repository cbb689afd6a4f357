import { ownFields } from '@bridle/flow';
import { Globe } from 'lucide-react';
import { ButtonLink } from '../../../../ui/button-link.tsx';
import type { AppKind, DraftOf } from '../tool-kind.ts';
import { RequestCard } from './request-card.tsx';
import { ShopOffer } from './shop-offer.tsx';

export const apiKind: AppKind<DraftOf<'api'>> = {
  AddButton: () => (
    <ButtonLink needs="edit" icon={Globe} variant="primary" to="/tools/import">
      Import an API
    </ButtonLink>
  ),
  Overview: ({ tools }) => !tools.some(({ kind }) => kind === 'api') && <ShopOffer />,
  studio: {
    SourceCard: RequestCard,
    fieldsOf: ({ request, parameters }) => ownFields(request, parameters),
    isReviewedTogether: true,
  },
};
