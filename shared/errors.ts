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

export function toFailure(error: unknown): Failure {
  const kind = error instanceof InputError ? 'input' : error instanceof Cancelled ? 'cancelled' : 'fault';
  return { kind, message: error instanceof Error ? error.message : String(error) };
}

export function fromFailure({ kind, message }: Failure): Error {
  return kind === 'input' ? new InputError(message) : kind === 'cancelled' ? new Cancelled() : new Error(message);
}
