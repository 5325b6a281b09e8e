// The hash of a request's body, which its receipt and its retry key name.
import { createHash } from 'node:crypto';
import { sha256 } from '../platform/hash.ts';
import { mapInTurns } from '../platform/turns.ts';

const PIECE_BYTES = 256 * 1024;
const hashedAhead = new WeakMap<Buffer, string>();

export function piecesOf(body: Buffer): Buffer[] {
  const length = Math.ceil(body.length / PIECE_BYTES);
  return Array.from({ length }, (_, index) => body.subarray(index * PIECE_BYTES, (index + 1) * PIECE_BYTES));
}

/** For a large body, which would otherwise hold the event loop while it is hashed. */
export async function hashAhead(body: Buffer): Promise<void> {
  const hash = createHash('sha256');
  await mapInTurns(piecesOf(body), (piece) => hash.update(piece));
  hashedAhead.set(body, hash.digest('hex'));
}

export function bodyHashOf(body: Buffer): string {
  return `sha256:${hashedAhead.get(body) ?? sha256(body)}`;
}
