import { instantiator, type Address } from './arena';
import bytes from './product.as.ts?wasm';

export interface ProductKernels {
  /** Of every left row with every right row, all f64. `lefts` is a multiple of 4; `rights` and `depth` are even. A `triangle` skips most of what lies above the diagonal. */
  dotProducts(
    left: Address,
    lefts: number,
    right: Address,
    rights: number,
    depth: number,
    out: Address,
    triangle?: boolean,
  ): void;
}

export const productKernels = instantiator<ProductKernels>(bytes);
