// The queue between a fire and its receiver. It runs on each kind of ledger.
import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest';
import { fireWatches } from '../../../gate/watches/fire-watches.ts';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../../schemas/values/dates.ts';
import { startAlmanac } from '../../support/almanac.ts';
import { until } from '../../support/processes.ts';
import { startHttpServer } from '../../support/servers.ts';

const PATH = '/api/premium/watches';
const PRICE = { type: 'price', model: 'gpt-a', field: 'inputPrice', op: 'changes' };

export function deliverySuite(ledgerSettings) {
  let almanac;
  let receiver;
  let received;
  let respond;
  const at = (path) => received.filter(({ url }) => url === path);
  const query = (work) => almanac.gate.ledger.query(work);

  async function watch(path, spec = PRICE, token = undefined) {
    const body = { spec, callback_url: receiver.url + path, fire_cap: 1000 };
    return (await almanac.paid(PATH, { token: token ?? (await almanac.grant(1)), body })).body;
  }
  async function log(...events) {
    await almanac.runner.options.warehouse.transact(async (tx) => {
      for (const event of events) tx.logChange({ at: almanac.clock.now().toISOString(), provider: null, ...event });
    });
    await almanac.gate.warehouse.refresh();
    await fireWatches(almanac.gate);
  }
  const prices = (input) => ({ input, output: 10, blended: (input + 10) / 2 });
  const move = (to) => ({
    type: 'price.changed',
    subject: 'gpt-a',
    detail: { host: 'openai', listing: 'gpt-a', is_default: true, from: prices(to + 1), to: prices(to) },
  });
  const moves = (count) => Array.from({ length: count }, (_, index) => move(index + 1));
  async function drain(afterMs = 0) {
    almanac.clock.advance(afterMs);
    await almanac.gate.courier.drain();
    await almanac.gate.courier.drain();
  }

  beforeAll(async () => {
    receiver = await startHttpServer(({ url }, response, body) => {
      received.push({ url, ...JSON.parse(body) });
      respond(response, url);
    });
    almanac = await startAlmanac({ env: { ...(await ledgerSettings()), ALMANAC_DOMAINS: 'models,security' } });
    almanac.serve(/models\.dev/, { openai: { models: { 'gpt-a': { cost: { input: 5, output: 10 } } } } });
    await almanac.ingest('modelsdev');
  });
  beforeEach(async () => {
    received = [];
    respond = (response) => response.end();
    await query((db) => db.updateTable('watches').set({ deleted_at: '2026' }).execute());
  });
  afterAll(() => Promise.all([almanac.close(), receiver.close()]));

  test('a slow receiver of many watches has a limited number at once, and gets each fire once', async () => {
    const token = await almanac.grant(20);
    for (let count = 0; count < 20; count++) await watch('/slow', PRICE, token);
    const held = [];
    respond = (response) => held.push(response);
    await log(move(1));
    const draining = drain();
    await until(() => held.length >= 16, 'a full house', 5000);
    expect(held).toHaveLength(16);
    respond = (response) => response.end();
    for (const response of held) response.end();
    await draining;
    expect([received.length, new Set(received.map(({ watch_id }) => watch_id)).size]).toEqual([20, 20]);
  });

  test('a 2xx is a delivery, whatever its body', async () => {
    const replies = {
      '/large': (response) => response.end(Buffer.alloc(2_000_000)),
      '/no-gzip': (response) => response.setHeader('content-encoding', 'gzip').end('ok'),
      '/cut': (response) => response.writeHead(200, { 'content-length': 9 }).write('ok', () => response.destroy()),
    };
    for (const path of Object.keys(replies)) await watch(path);
    respond = (response, url) => replies[url](response);
    await log(move(1));
    await drain();
    await drain(MINUTE_MS);
    expect(received.map(({ url }) => url).sort()).toEqual(Object.keys(replies).sort());
  });

  test('only the URL that fails or asks for a pause waits, and all its watches do', async () => {
    for (const path of ['/busy', '/broken', '/well']) await watch(path);
    const statuses = { '/busy': [429, { 'retry-after': '3600' }], '/broken': [500] };
    respond = (response, url) => response.writeHead(...(statuses[url] ?? [200])).end();
    await log(...moves(3));
    await drain();
    await watch('/busy');
    await log(move(4));
    await drain(MINUTE_MS);
    expect(['/busy', '/broken', '/well'].map((path) => at(path).length)).toEqual([1, 2, 4]);
    respond = (response) => response.end();
    await drain(HOUR_MS);
    expect(at('/busy')).toHaveLength(1 + 4 + 1);
  });

  test('a watch’s fires carry their changes’ places, and none overtakes one that failed', async () => {
    await watch('/ordered');
    respond = (response) => response.writeHead(received.length === 2 ? 500 : 200).end();
    await log(...moves(5));
    await drain();
    await drain(MINUTE_MS);
    expect(received.map(({ match }) => match.to)).toEqual([1, 2, 2, 3, 4, 5]);
    const { changes } = (await almanac.get('/api/changes?limit=1')).body;
    expect(received.at(-1)).toMatchObject({ seq: changes[0].seq, at: changes[0].at });
  });

  test('an owner with one fire does not wait for another’s backlog', async () => {
    const token = await almanac.grant(20);
    for (let count = 0; count < 20; count++) await watch('/shared', PRICE, token);
    const other = await watch('/shared', { ...PRICE, op: 'lt', threshold: 6.5 });
    await log(...moves(6));
    await drain();
    expect(received).toHaveLength(121);
    expect(received.findIndex(({ watch_id }) => watch_id === other.watch.id)).toBeLessThan(16);
  });

  test('a change watch fires on the events that concern its names, with the event as its match', async () => {
    const events = ['KEV.added', 'model.deprecated', 'incident.opened', 'change.retracted'];
    const { watch: made } = await watch('/mine', {
      type: 'change',
      events,
      models: 'openai/gpt-a',
      packages: ['LiteLLM==1.2'],
    });
    const free = { spec: { type: 'change', events: ['kev.added'] }, callback_url: `${receiver.url}/all` };
    await almanac.get('/api/watches/free', { body: free });
    const kev = (product) => ({
      type: 'kev.added',
      subject: `CVE-${product}`,
      detail: { product, vulnerability_name: 'A flaw' },
    });
    const notice = (listing) => ({
      type: 'model.deprecated',
      subject: listing,
      detail: { host: 'openai', listing, sunset_date: null },
    });
    const incident = (provider) => ({
      type: 'incident.opened',
      subject: provider,
      detail: { title: 'Errors', resolved_at: null },
    });
    const retraction = { type: 'change.retracted', subject: 'gpt-a', detail: { seq: 1, type: 'price.changed' } };
    await log(
      kev('Router'),
      notice('gpt-a'),
      notice('gpt-b'),
      kev('LiteLLM'),
      incident('groq'),
      incident('openai'),
      move(1),
      retraction,
    );
    await drain();
    expect(at('/mine').map(({ match }) => match.subject)).toEqual(['gpt-a', 'CVE-LiteLLM', 'openai', 'gpt-a']);
    expect(at('/mine')[0]).toMatchObject({
      watch_id: made.id,
      match: { type: 'model.deprecated', title: 'OpenAI deprecated gpt-a' },
    });
    expect(at('/all')).toHaveLength(2);
  });

  test('a change watch that could never fire is not sold', async () => {
    const refusal = async (spec) => {
      const { billing, hint, message } = await watch('/', { type: 'change', ...spec });
      return `${billing?.credits_charged ?? 0} ${hint ?? message}`;
    };
    expect(await refusal({ events: ['kev.add'] })).toMatch(/^0 .*must be one of .*kev\.added/);
    expect(await refusal({ events: ['kev.added'], models: ['gpt-a'] })).toMatch(/^0 kev.added never concerns models/);
    expect(await refusal({ events: ['price.changed'], models: ['gpt-z'] })).toMatch(/^0 gpt-z is none of the models/);
    expect(await refusal({ events: ['model.added'], models: ['gpt-z'] })).toBe('1 undefined');
  });

  test('a test fire is marked and uncounted, and only the owner can ask for one', async () => {
    const token = await almanac.grant(1);
    await log(move(7));
    const { id } = (await watch('/trial', PRICE, token)).watch;
    const { body } = await almanac.paid(`${PATH}/${id}/test`, { token, method: 'POST' });
    expect(body).toMatchObject({ delivered: true, attempt: { status: 200 } });
    expect(received).toMatchObject([{ test: true, event_id: body.event_id, match: { to: 7 } }]);
    expect((await almanac.paid(`${PATH}/${id}`, { token })).body.watch.fire_count).toBe(0);
    expect((await almanac.paid(`${PATH}/${id}/test`, { method: 'POST' })).status).toBe(404);
  });

  test('a digest carries its period’s highlights', async () => {
    await watch('/digest', { type: 'digest', cadence: 'daily' });
    await log({ type: 'kev.added', subject: 'CVE-1', detail: { product: 'LiteLLM', vulnerability_name: 'A flaw' } });
    almanac.clock.advance(DAY_MS);
    await log();
    await drain();
    expect(received[0].match.highlights).toMatchObject([
      { type: 'kev.added', why: expect.stringContaining('litellm') },
    ]);
  });

  test('watches go on after the log is set back, as by a restore', async () => {
    await watch('/restored');
    await query((db) => db.updateTable('watches').set({ after_change: 9999 }).execute());
    await query((db) => db.updateTable('cursors').set({ position: 9999 }).where('name', '=', 'changes').execute());
    await fireWatches(almanac.gate);
    await log(move(1));
    await drain();
    expect(received).toHaveLength(1);
  });

  test('a pending fire that is in no queue, as an earlier version or a backup leaves it, is sent after a start', async () => {
    const { id } = (await watch('/old')).watch;
    const now = almanac.clock.now().toISOString();
    const row = {
      id: 'evt_old',
      watch_id: id,
      fired_at: now,
      body: '{"old":1}',
      state: 'pending',
      next_at: now,
      attempts: '[]',
    };
    await query((db) => db.insertInto('deliveries').values(row).execute());
    await new almanac.gate.courier.constructor(almanac.gate).drain();
    await until(() => received.length > 0);
    expect(received).toEqual([{ url: '/old', old: 1 }]);
  });
}
