declare module 'saxen' {
  export class Parser {
    on(event: 'openTag', handle: (name: string, attributes: () => Record<string, string>) => void): this;
    on(event: 'closeTag' | 'text' | 'cdata' | 'attention', handle: (value: string) => void): this;
    on(event: 'error' | 'warn', handle: (error: Error, context: () => { line: number }) => void): this;
    write(chunk: string): this;
    end(): void;
    parse(xml: string): void;
  }
}
