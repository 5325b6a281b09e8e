import { createHash, hash } from 'node:crypto';
import { createReadStream } from 'node:fs';

/** For streaming a large file: Node's usual 64 KB costs as much in turns of the event loop as the work itself. */
export const FILE_PIECE_BYTES = 1024 * 1024;

export function sha256(content: string | Buffer): string {
  return hash('sha256', content, 'hex');
}

export async function sha256OfFile(path: string): Promise<string> {
  const digest = createHash('sha256');
  for await (const chunk of createReadStream(path, { highWaterMark: FILE_PIECE_BYTES })) digest.update(chunk);
  return digest.digest('hex');
}
