/** The user's file, setting or request is at fault. The message names the cause and, where there is one, the remedy. */
export class InputError extends Error {}

export class Cancelled extends Error {
  constructor() {
    super('Cancelled.');
  }
}

/** An error as plain data: a thrown error loses its class on the way to another thread or process. */
export interface Failure {
  kind: 'input' | 'cancelled' | 'fault';
  message: string;
}

/** The system has refused memory, or a thread's heap is full. */
export const isOutOfMemory = (error: unknown): boolean =>
  error instanceof RangeError
    ? /alloc|memory/i.test(error.message)
    : ['ENOMEM', 'ERR_WORKER_OUT_OF_MEMORY'].includes((error as { code?: string } | null)?.code ?? '');

const NO_MEMORY = 'There is not enough memory for this. Use fewer rows or columns, or a smaller model.';

export function toFailure(error: unknown): Failure {
  if (isOutOfMemory(error)) return { kind: 'fault', message: NO_MEMORY };
  const kind = error instanceof InputError ? 'input' : error instanceof Cancelled ? 'cancelled' : 'fault';
  return { kind, message: error instanceof Error ? error.message : String(error) };
}

export function fromFailure({ kind, message }: Failure): Error {
  return kind === 'input' ? new InputError(message) : kind === 'cancelled' ? new Cancelled() : new Error(message);
}
