/// <reference lib="esnext.disposable" preserve="true" />

import { JostleError } from "./engine.js";

const forgotten = new FinalizationRegistry<() => void>((destroy) => destroy());

/**
 * Something in the engine's memory. Call `dispose` when you are done with it, or declare it with `using`.
 * The garbage collector frees one that is forgotten, but it does not know how large it is, and may be slow to.
 */
export abstract class Resource {
  #address: number;
  readonly #destroy: (address: number) => void;

  /** @internal */
  constructor(address: number, destroy: (address: number) => void) {
    this.#address = address;
    this.#destroy = destroy;
    forgotten.register(this, destroy.bind(null, address), this);
  }

  /** @internal */
  get address(): number {
    if (this.#address === 0) throw new JostleError(`this ${this.constructor.name} has been disposed of`);
    return this.#address;
  }

  /** Frees it. Any later call throws, but for this one. */
  dispose(): void {
    if (this.#address === 0) return;
    forgotten.unregister(this);
    this.#destroy(this.#address);
    this.#address = 0;
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}
