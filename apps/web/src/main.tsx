import './shell/configure-zod.ts';
import { QueryClientProvider } from '@tanstack/react-query';
import { RouterProvider } from '@tanstack/react-router';
import { Tooltip } from 'radix-ui';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { sweepTabStorage } from './features/auth/browser-storage.ts';
import { queryClient } from './query-client.ts';
import { router } from './router.tsx';
import { ignoreSecondPresses } from './ui/second-press.ts';
import { Toaster } from './ui/toast.tsx';

sweepTabStorage();
ignoreSecondPresses();

createRoot(document.getElementById('root') as HTMLElement).render(
  <StrictMode>
    <QueryClientProvider client={queryClient}>
      <Tooltip.Provider delayDuration={400} disableHoverableContent>
        <RouterProvider router={router} />
        <Toaster />
      </Tooltip.Provider>
    </QueryClientProvider>
  </StrictMode>,
);
