/// <reference lib="esnext.disposable" preserve="true" />

import { JostleError } from "./engine.js";

const forgotten = new FinalizationRegistry<() => void>((destroy) => destroy());

/**
 * An object in the engine's memory. Call `dispose` when you are done with it, or declare it with `using`.
 *
 * The garbage collector frees one that you forget, but it does not know the object's size, so it may wait a long time.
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

  /** Frees the object. After that, every method but `dispose` throws. */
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
