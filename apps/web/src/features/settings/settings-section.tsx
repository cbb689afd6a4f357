import type { ReactNode } from 'react';

interface SettingsSectionProps {
  title: string;
  description: string;
  action?: ReactNode;
  children: ReactNode;
}

/** The heading and column of one part of the settings. */
export function SettingsSection({ title, description, action, children }: SettingsSectionProps): ReactNode {
  return (
    <div className="mx-auto grid w-full max-w-4xl grid-cols-1 gap-4 p-3 md:p-6">
      <header className="flex flex-wrap items-center gap-x-6 gap-y-2">
        <div className="grow basis-64">
          <h2 className="text-lg font-semibold">{title}</h2>
          <p className="text-text-3">{description}</p>
        </div>
        {action}
      </header>
      {children}
    </div>
  );
}
