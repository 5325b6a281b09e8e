import type { Capture } from '../../../frame.ts';
import type { PageKind } from '../settings.ts';
import { readAws } from './formats/aws.ts';
import { readBetterStack } from './formats/better-stack.ts';
import { readCheckly } from './formats/checkly.ts';
import { readDatadog } from './formats/datadog.ts';
import { readAzure, readFlashdutyEndings, readStatusFeed } from './formats/feeds.ts';
import { readGoogleCloud } from './formats/google-cloud.ts';
import { readInstatus } from './formats/instatus.ts';
import { readComponentList, readIncidentList, readSummary } from './formats/statuspage.ts';
import type { Reading } from './reading.ts';

function readEitherSummary(reply: unknown, origin: string): Reading {
  // Instatus also answers on Statuspage's path, in its own shape.
  const isInstatus = typeof (reply as { page?: { status?: unknown } } | null)?.page?.status === 'string';
  return isInstatus ? readInstatus(reply) : readSummary(reply, origin);
}

const JSON_READERS: [RegExp, (reply: unknown, origin: string) => Reading][] = [
  [/\/(summary|status)\.json$/, readEitherSummary],
  [/\/v2\/incidents\.json$/, readIncidentList],
  [/\/components\.json$/, readComponentList],
  [/\/incidents\.json$/, readGoogleCloud],
  [/\/index\.json$/, readBetterStack],
  [/\/config\.json$/, readDatadog],
  [/\/currentevents$/, readAws],
  [/\/unresolved-incidents$/, readCheckly],
];

/** Goes by the path, not the page's kind, so that old captures still parse after a vendor has moved. */
export function readPage(capture: Capture, kind: PageKind | null): Reading {
  const { origin, pathname } = new URL(capture.url);
  const read = JSON_READERS.find(([path]) => path.test(pathname))?.[1];
  if (read) return read(capture.json(), origin);
  if (kind === 'flashduty' && pathname.endsWith('.atom')) return readFlashdutyEndings(capture);
  return kind === 'azure' ? readAzure(capture) : readStatusFeed(capture, kind === 'feed' || kind === 'flashduty');
}
