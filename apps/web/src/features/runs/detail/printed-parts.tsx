import type { SentRequest } from '@bridle/flow';
import type { ReactNode } from 'react';
import { formatElapsed } from '../../../format.ts';
import { Chip } from '../../../ui/chip.tsx';
import { MarkedText } from '../marked-text.tsx';
import { TextView, ValueBox } from '../text-view.tsx';
import { Part } from './part.tsx';

function Output({ title, text }: { title: string; text: string | undefined }): ReactNode {
  if (!text) return null;
  return (
    <Part title={title} copies={text}>
      <ValueBox>
        <div className="text-xs/5 whitespace-pre">
          <TextView text={text} />
        </div>
      </ValueBox>
    </Part>
  );
}

function Request({ method, url, status, error, start, end }: SentRequest): ReactNode {
  return (
    <li className="grid grid-cols-[minmax(0,1fr)_auto_auto] items-baseline gap-x-2 px-2.5 py-1.5 text-sm">
      <code className="wrap-anywhere">
        <b className="font-semibold">{method}</b> <MarkedText text={url} />
      </code>
      <span className="text-text-3">{formatElapsed(end - start)}</span>
      <Chip tone={status !== undefined && status < 400 ? 'succeeded' : 'failed'}>{status ?? 'Failed'}</Chip>
      {error && (
        <p className="col-span-3 text-failed wrap-anywhere">
          <MarkedText text={error} />
        </p>
      )}
    </li>
  );
}

interface PrintedPartsProps {
  requests?: SentRequest[];
  printed?: string;
  traceback?: string;
}

/** What Python or a code node requested, printed and raised. */
export function PrintedParts({ requests = [], printed, traceback }: PrintedPartsProps): ReactNode {
  return (
    <>
      <Output title="Traceback" text={traceback} />
      <Output title="Printed" text={printed} />
      {requests.length > 0 && (
        <Part title="Requests" hint={requests.length}>
          <ol className="divide-y rounded-control border">
            {requests.map((request, index) => (
              <Request key={index} {...request} />
            ))}
          </ol>
        </Part>
      )}
    </>
  );
}
