declare module '*.as.ts?wasm' {
  const bytes: Uint8Array;
  export default bytes;
}

/** The little of WebAssembly that the engine uses. TypeScript declares it only together with the DOM. */
declare namespace WebAssembly {
  class Memory {
    constructor(size: { initial: number; maximum: number; shared: true });
    readonly buffer: SharedArrayBuffer;
    grow(pages: number): number;
  }
  class Module {
    constructor(bytes: Uint8Array);
    private readonly compiled: never;
  }
  class Instance {
    constructor(module: Module, imports: object);
    readonly exports: unknown;
  }
}
