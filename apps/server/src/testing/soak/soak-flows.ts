import { limits } from '@bridle/flow';
import { agent, flowOf, get, post, respond, tool } from '../flows.ts';

/** By slug, in the order of publishing. Each URL is its own step's alone, and each flow answers with its input's tag. */
export function soakFlows(apiUrl) {
  const url = (name) => `${apiUrl}/{{ input.tag }}/${name}`;
  const reply = respond('{{ input.tag }}');
  return {
    order: flowOf(
      {
        look: get(url('look')),
        note: post(url('note')),
        helper: agent({ model: 'fake/any', prompt: '{{ input.tag }}' }),
        check: get(url('check')),
        save: post(url('save'), { approval: 'never' }),
        refund: post(url('approved'), { approval: 'always' }),
        reply,
      },
      'start>look look>note note>helper helper:tools>check helper:tools>save helper:tools>refund helper>reply',
    ),
    ship: flowOf(
      { pause: tool('delay', { seconds: 0.05 }), stock: get(url('stock')), send: post(url('send')), reply },
      'start>pause pause>stock stock>send send>reply',
    ),
    batch: flowOf(
      {
        items: { kind: 'each', config: { items: [0, 1, 2], result: '{{ one }}', concurrency: 2 } },
        one: {
          kind: 'flow',
          parent: 'items',
          config: { flow: 'ship', input: { tag: '{{ input.tag }}-{{ items.index }}' } },
        },
        reply,
      },
      'start>items items>reply',
    ),
    pages: flowOf(
      {
        pages: { kind: 'repeat', config: { result: '{{ page.body }}', until: 'pages.index == 1' } },
        page: { ...get(url('page-{{ pages.index }}')), parent: 'pages' },
        mark: { ...post(url('mark-{{ pages.index }}')), parent: 'pages' },
        inner: { kind: 'flow', config: { flow: 'order', input: { tag: '{{ input.tag }}-inner' } } },
        reply,
      },
      'start>pages page>mark start>inner pages>reply inner>reply',
    ),
    // Long enough to leave memory.
    later: flowOf(
      { pause: tool('delay', { seconds: limits.sleepInMemorySeconds + 1 }), remind: post(url('remind')), reply },
      'start>pause pause>remind remind>reply',
    ),
  };
}
