// The chat box that other sites load as /chat-box.js. It imports only types from outside this folder.
import { Conversation } from './conversation.ts';
import { View } from './view.ts';

const TAG = 'bridle-chat';

/** `<bridle-chat token-url="/chat-token" heading="…" greeting="…" theme="light | dark">` */
class ChatBox extends HTMLElement {
  static observedAttributes = ['heading', 'greeting'];
  readonly #view = new View(this.attachShadow({ mode: 'open' }));
  readonly #conversation = new Conversation(this.#view, () => this.getAttribute('token-url') ?? '');
  readonly #keepArriving = (): void => this.#conversation.keepArriving();

  constructor() {
    super();
    const view = this.#view;
    view.launcher.onclick = (): void => {
      view.setOpen(true);
      void this.#conversation.start();
    };
    view.closer.onclick = (): void => view.setOpen(false);
    view.panel.onkeydown = (event): void => {
      // The page's own shortcuts cannot see that the key was typed into a field.
      event.stopPropagation();
      if (event.key === 'Escape' && !event.isComposing) view.setOpen(false);
    };
    view.input.onkeydown = (event): void => {
      if (event.key !== 'Enter' || event.shiftKey || event.isComposing) return;
      event.preventDefault();
      view.form.requestSubmit();
    };
    view.input.oninput = (): void => this.#conversation.keepUnsent();
    view.form.onsubmit = (event): void => {
      event.preventDefault();
      void this.#conversation.send();
    };
  }

  connectedCallback(): void {
    this.attributeChangedCallback();
    addEventListener('pagehide', this.#keepArriving);
    if (!this.#view.panel.hidden) void this.#conversation.start();
  }

  disconnectedCallback(): void {
    removeEventListener('pagehide', this.#keepArriving);
    this.#conversation.stop();
  }

  attributeChangedCallback(): void {
    this.#view.label(this.getAttribute('heading') || 'Chat', this.getAttribute('greeting') ?? '');
  }
}

if (!customElements.get(TAG)) customElements.define(TAG, ChatBox);
