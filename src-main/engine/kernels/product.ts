import { instantiator, type Address } from './arena';
import bytes from './product.as.ts?wasm';

export interface ProductKernels {
  /** Of every left row with every right row, all f64. `lefts` is a multiple of 4; `rights` and `depth` are even. */
  dotProducts(left: Address, lefts: number, right: Address, rights: number, depth: number, out: Address): void;
}

export const productKernels = instantiator<ProductKernels>(bytes);
