// One try at one webhook.
import { createHmac, randomBytes } from 'node:crypto';
import type { Clock } from '../../platform/clock.ts';
import type { Http } from '../../platform/http/http.ts';
import { isWorthRetrying, requestedDelayMs } from '../../platform/http/retry-delay.ts';
import type { Log } from '../../platform/log.ts';
import { sanitize } from '../../platform/text/sanitize.ts';
import { messageOf } from '../../schemas/errors.ts';
import type { DeliveryReport } from '../../schemas/service/watches.ts';
import type { Data } from '../../snapshots/data.ts';
import type { DeliveryRow, WatchRow } from '../ledger/watch-tables.ts';
import type { WatchDesk } from './watch-desk.ts';

const TRY_MS = 8000;
const STANDARD_SECRET = /^whsec_([A-Za-z0-9+/]+={0,2})$/;

type Message = Pick<DeliveryRow, 'id' | 'body'>;

export interface Sender {
  http: Http;
  watchDesk: WatchDesk;
  clock: Clock;
  log: Log;
}

export interface Outcome {
  attempt: DeliveryReport['attempts'][number];
  isDelivered: boolean;
  /** Set when the URL is in trouble, whatever is sent to it: the wait that it asked for, or 0. */
  pauseMs?: number;
}

/** `content` has the `match` and, for an event of the log, its `seq` and `at`. */
export function messageFor(watch: WatchRow, content: object, { release }: Data, at: string): Message {
  const id = `evt_${randomBytes(12).toString('hex')}`;
  const head = { event: 'watch.fire', event_id: id, watch_id: watch.id, fired_at: at, spec: JSON.parse(watch.spec) };
  return { id, body: JSON.stringify({ ...head, ...content, ...(release.origin === 'sample' && { sample: true }) }) };
}

/** Our own signature, and the Standard Webhooks one, which also covers the time of sending. */
function signedHeaders({ id, body }: Message, secret: string): Record<string, string> {
  const seconds = String(Math.floor(Date.now() / 1000));
  const encoded = STANDARD_SECRET.exec(secret)?.[1];
  const standard = createHmac('sha256', encoded ? Buffer.from(encoded, 'base64') : secret).update(
    `${id}.${seconds}.${body}`,
  );
  return {
    'content-type': 'application/json',
    'x-service-signature': `sha256=${createHmac('sha256', secret).update(body).digest('hex')}`,
    'webhook-id': id,
    'webhook-timestamp': seconds,
    'webhook-signature': `v1,${standard.digest('base64')}`,
  };
}

export async function sendFire(
  { http, watchDesk, clock, log }: Sender,
  watch: WatchRow,
  message: Message,
): Promise<Outcome> {
  const at = clock.now().toISOString();
  const secret = watchDesk.secretOf(watch);
  if (secret === undefined) {
    log.error(`${watch.id} was made under another ALMANAC_SECRET_KEY, and cannot be signed until that one is back`);
    const error = 'Not sent: the service cannot read this watch’s secret. Tell its operator.';
    return { attempt: { at, status: null, error }, isDelivered: false };
  }
  try {
    const reply = await http.request({
      url: watch.callback_url,
      method: 'POST',
      headers: signedHeaders(message, secret),
      body: message.body,
      publicOnly: !watchDesk.isAllowedLoopback(watch.callback_url),
      isUnqueued: true,
      timeoutMs: TRY_MS,
      retries: 0,
      maxRedirects: 0,
      ignoresBody: true,
    });
    const pauseMs = isWorthRetrying(reply) ? (requestedDelayMs(reply) ?? 0) : undefined;
    return { attempt: { at, status: reply.status, error: null }, isDelivered: reply.status < 300, pauseMs };
  } catch (error) {
    return { attempt: { at, status: null, error: sanitize(messageOf(error)) }, isDelivered: false, pauseMs: 0 };
  }
}
