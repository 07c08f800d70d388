import { createBirpc, type BirpcReturn } from 'birpc';
import { fromFailure, toFailure, type Failure } from './errors';

/** A two-way pipe for values that survive structured cloning. */
export interface Channel {
  send(message: unknown): void;
  listen(receive: (message: unknown) => void): void;
}

export type Remote<Theirs extends object, Ours extends object> = BirpcReturn<Theirs, Ours>;

/**
 * Offers `ours` to the far end and returns its functions as asynchronous calls. `notices` are those of its functions
 * that are not answered. An `InputError` or `Cancelled` thrown at one end arrives as the same class at the other.
 */
export function connect<Theirs extends object, Ours extends object>(
  channel: Channel,
  ours: Ours,
  notices: (keyof Theirs)[] = [],
): Remote<Theirs, Ours> {
  return createBirpc<Theirs, Ours>(ours, {
    post: (message) => channel.send(message),
    on: (receive) => channel.listen(receive),
    // birpc carries a thrown value in the field `e`.
    serialize: (message: { e?: unknown }) => (message.e ? { ...message, e: toFailure(message.e) } : message),
    deserialize: (message: { e?: Failure }) => (message.e ? { ...message, e: fromFailure(message.e) } : message),
    eventNames: notices,
    bind: 'functions',
    timeout: -1,
  });
}
