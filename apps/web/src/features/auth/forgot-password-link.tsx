import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { useApi } from '../../use-api.ts';

/** Leads to the page that mails a reset link, if this server can. */
export function ForgotPasswordLink(): ReactNode {
  if (!useApi('GET /api/auth/forgot-password').data?.available) return null;
  return (
    <Link to="/forgot-password" className="text-sm link">
      Forgot your password?
    </Link>
  );
}
