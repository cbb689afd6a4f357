import { type ApiParameter, asText, protectedReference, requestLine } from '@bridle/flow';
import { Link } from '@tanstack/react-router';
import { ChevronDown, ChevronRight, CircleX, TriangleAlert } from 'lucide-react';
import { memo, type ReactNode, useState } from 'react';
import { useStore } from 'zustand';
import { plural } from '../../../format.ts';
import { Button } from '../../../ui/button.tsx';
import { Checkbox } from '../../../ui/checkbox.tsx';
import { Chip } from '../../../ui/chip.tsx';
import { ClassChip, classLooks } from '../../../ui/class-chip.tsx';
import { type Studio, StudioContext } from '../draft/studio-context.ts';
import { ImportNotes } from '../import-notes.tsx';
import { ParametersCard } from '../parameters/parameters-card.tsx';
import { VersionChip } from '../publishing/version-chip.tsx';
import { BehaviourBar } from '../request/behaviour-bar.tsx';
import { DescriptionText } from '../request/model-card.tsx';
import { showsEverything } from '../response/shape-edits.ts';

interface ToolSummaryProps {
  studio: Studio;
  isTicked: boolean;
  onTick: (name: string, isTicked: boolean) => void;
  /** Why it was not published. */
  failure: string | undefined;
}

function chipText(parameter: ApiParameter): string {
  const { class: kind, name, argument, required, example, unsure } = parameter;
  if (kind === 'ai') return required ? argument : `${argument}?`;
  const source = protectedReference(parameter)?.filter(Boolean).join('.') ?? asText(example);
  return source && (kind !== 'secret' || parameter.secret) ? `${name}: ${source}` : `${name}${unsure ? '?' : ''}`;
}

/** One tool among several: all that a confirmation covers, with the studio's own controls a press away. */
export const ToolSummary = memo(function ToolSummary({
  studio,
  isTicked,
  onTick,
  failure,
}: ToolSummaryProps): ReactNode {
  const { draft, conflict } = useStore(studio.queue.store);
  const [isOpen, setOpen] = useState(false);
  const { name, changed, effect, approval, parameters, checks, notes, shape } = draft;
  const notable = parameters.filter((each) => each.class !== 'fixed' || each.unsure);
  const unsure = parameters.filter((each) => each.unsure).length;
  const failed = checks.flatMap(({ ok, code, title, detail }) =>
    ok || code === 'unreviewed' ? [] : (detail ?? title),
  );
  const asks = approval === 'always' || (approval === 'writes' && effect === 'write');
  return (
    <StudioContext value={studio}>
      <article aria-label={name} className="grid grid-cols-1 gap-1.5 px-4 py-3 text-sm not-last:border-b">
        <header className="flex flex-wrap items-center gap-2">
          <Checkbox
            aria-label={`Publish ${name}`}
            checked={isTicked}
            disabled={!changed}
            onChange={(isOn) => onTick(name, isOn)}
          />
          <Link to="/tools/api/$name" params={{ name }} className="link font-mono font-semibold wrap-anywhere">
            {name}
          </Link>
          <VersionChip />
          <Chip tone={effect === 'write' ? 'waiting' : undefined}>
            {effect === 'write' ? 'Writes' : 'Reads'}
            {asks && ', with approval'}
          </Chip>
          <Button
            size="sm"
            variant="ghost"
            className="ml-auto"
            icon={isOpen ? ChevronDown : ChevronRight}
            aria-expanded={isOpen}
            onClick={() => setOpen(!isOpen)}
          >
            {plural(parameters.length, 'parameter')}
            {notes.length > 0 && `, ${plural(new Set(notes).size, 'note')}`}
          </Button>
        </header>
        <code className="text-text-2 wrap-anywhere">{requestLine(draft)}</code>
        <div className="-mx-2">
          <DescriptionText aria-label={`Description of the tool ${name}`} />
        </div>
        <div className="flex flex-wrap items-center gap-1">
          {notable.map((parameter) => (
            <ClassChip key={parameter.id} mono kind={parameter.class} title={classLooks[parameter.class].label}>
              {chipText(parameter)}
            </ClassChip>
          ))}
          {showsEverything(shape) && <span className="text-text-3">The model gets the whole reply.</span>}
        </div>
        {unsure > 0 && (
          <button
            type="button"
            className="flex items-center gap-1.5 text-waiting hover:underline"
            onClick={() => setOpen(true)}
          >
            <TriangleAlert /> {plural(unsure, 'guess needs', 'guesses need')} a look
          </button>
        )}
        {conflict && <p className="text-waiting">{conflict}</p>}
        {(failed.length > 0 ? failed : failure && changed ? [failure] : []).map((fault) => (
          <p key={fault} className="flex items-center gap-1.5 text-failed">
            <CircleX /> {fault}
          </p>
        ))}
        {isOpen && (
          <>
            <ImportNotes />
            <ParametersCard />
            <BehaviourBar />
          </>
        )}
      </article>
    </StudioContext>
  );
});
