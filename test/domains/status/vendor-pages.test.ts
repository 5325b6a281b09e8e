import { afterAll, beforeAll, expect, test } from 'vitest';
import { examine } from '../../../cli/commands/doctor.ts';
import { Served } from '../../../demo/world.ts';
import { startAlmanac } from '../../support/almanac.ts';
import { incident, poll, rss, services, summary } from './pages.ts';

const STARTED = 'Sun, 14 Jun 2026 09:00:00 GMT';
const item = (id, title, text, date = STARTED) =>
  `<title>${title}</title><guid>${id}</guid><description><![CDATA[${text}]]></description><pubDate>${date}</pubDate>`;
const OPEN = '<h3>Status: ACTIVE</h3><p>Severity: outage</p>';

let almanac;
let shown;
beforeAll(async () => {
  almanac = await startAlmanac({ env: { ALMANAC_DOMAINS: 'status' } });
  await poll(almanac);
  almanac.serve(
    /status\.x\.ai/,
    rss(
      item('INC1', '[Grok (Android)] Models outage', OPEN),
      item('INC1', '[Global (api.x.ai)] Models outage', OPEN),
      item('INC2', '[Grok Build and Cursor: Desktop] Slow edits', '<h3>Status: ACTIVE</h3>'),
      item('INC3', 'Network upgrade', 'We will replace a router.', 'Tue, 16 Jun 2026 09:00:00 GMT'),
    ),
  );
  const resolved = '<p><strong>Status:</strong> resolved</p><p><strong>Affected components:</strong> Chat, V4 API</p>';
  almanac.serve(/deepseek\.com\/history\.rss/, rss(item('urn:flashduty:change:71', 'Partly unavailable', resolved)));
  almanac.serve(
    /deepseek\.com\/feed\.atom/,
    `<feed xmlns="http://www.w3.org/2005/Atom"><title>Status</title><id>a</id><entry><id>urn:flashduty:change:71</id>
    <title>Partly unavailable</title><link href="https://status.deepseek.com/incidents/71"/><updated>2026-06-14T09:40:00Z</updated>
    <summary type="html"><![CDATA[${resolved}]]></summary></entry></feed>`,
  );
  const edge = incident('Edge is down', 'critical', { components: [{ name: 'API' }] });
  almanac.serve(
    /cloudflarestatus.*summary/,
    summary({ API: 'major_outage', Replicate: 'operational' }, [edge], 'critical'),
  );
  const work = { name: 'Database upgrade', status: 'in_progress', scheduled_until: '2026-06-14T14:00:00Z' };
  almanac.serve(/mistral\.ai.*summary/, {
    ...summary(),
    scheduled_maintenances: [work, { ...work, status: 'scheduled' }],
  });
  await poll(almanac);
  shown = await services(almanac);
});
afterAll(() => almanac.close());

const incidentsOf = (provider) =>
  almanac.sql(`SELECT * FROM incidents WHERE provider = '${provider}' AND id NOT LIKE 'sample%'`);

test('items that share an id are one incident, which affects the API; one that has not begun is not open', async () => {
  expect(shown.xai.apiStatus).toBe('down');
  expect(await incidentsOf('xai')).toMatchObject([
    { id: 'INC1', affects_api: true, components: ['Grok (Android)', 'Global (api.x.ai)'] },
  ]);
});

test('a resolved Flashduty item is over, at the time that the Atom feed gives', async () => {
  expect(shown.deepseek.status).toBe('operational');
  expect(await incidentsOf('deepseek')).toMatchObject([{ affects_api: true, resolved_at: '2026-06-14T09:40:00.000Z' }]);
});

test('a provider on another company’s page gets its own components and incidents only', async () => {
  expect(shown.replicate).toMatchObject({ status: 'operational', components: [{ name: 'Replicate' }] });
  expect([shown.cursor.status, await incidentsOf('cursor')]).toMatchObject(['degraded', [{ id: 'INC2' }]]);
});

test('maintenance under way is named, with its end', () => {
  expect(shown.mistral.maintenance).toEqual([
    { title: 'Database upgrade', components: [], ends_at: '2026-06-14T14:00:00.000Z' },
  ]);
});

test('the change log keeps when an incident began beside when it was seen, and its feed shows the first', async () => {
  const { changes } = (await almanac.get('/api/changes?type=incident.opened')).body;
  expect(changes.find(({ subject }) => subject === 'xai')).toMatchObject({
    at: '2026-06-14T12:04:00.000Z',
    happened_at: '2026-06-14T09:00:00.000Z',
  });
  const entries = (await almanac.get('/api/changes/feed.xml')).text.split('<entry>');
  expect(entries.find((entry) => entry.includes('Models outage'))).toContain('<published>2026-06-14T09:00:00');
});

test('a page that stays unreadable fails doctor', async () => {
  const verdict = async () => (await examine(almanac.context, ['status-pages'])).at(-1);
  almanac.serve(/groqstatus/, new Served('Gone', 404));
  await poll(almanac);
  expect((await verdict())[1]).toBe('partial');
  await poll(almanac, 60);
  expect(await verdict()).toEqual(['status-pages', 'failed', expect.stringContaining('groq')]);
});

test('an incident that is written up late starts at its first update, and never after its end', async () => {
  const at = (time) => `2026-06-14T${time}:00.000Z`;
  const over = (name, times, extra = {}) =>
    incident(name, 'major', {
      status: 'resolved',
      resolved_at: at(times[0]),
      incident_updates: times.map((time) => ({ display_at: at(time) })),
      ...extra,
    });
  almanac.serve(/openai\.com.*summary/, summary({}, [incident('Seen open', 'major')]));
  await poll(almanac);
  almanac.serve(/openai\.com.*summary/, summary());
  almanac.serve(/openai\.com.*incidents/, {
    incidents: [
      over('Seen open', ['11:30', '10:00']),
      over('Backdated', ['09:30', '08:00']),
      over('One update', ['07:00'], { created_at: at('07:00'), started_at: at('11:55') }),
    ],
  });
  await poll(almanac);
  const held = (await incidentsOf('openai')).map(({ id, started_at, resolved_at }) => [id, started_at, resolved_at]);
  expect(held.sort()).toEqual([
    ['Backdated', at('08:00'), at('09:30')],
    ['One-update', at('07:00'), at('07:00')],
    ['Seen-open', at('10:00'), at('11:30')],
  ]);
});

test.each([
  ['Errors on the GraphQL API', 'operational'],
  ['Errors on the Copilot API', 'degraded'],
  ['Errors with Completions', 'degraded'],
])('GitHub’s "%s", which names no component, leaves Copilot’s API %s', async (title, apiStatus) => {
  almanac.serve(/githubstatus.*summary/, summary({ Copilot: 'operational' }, [incident(title, 'minor')]));
  await poll(almanac);
  expect((await services(almanac)).github).toMatchObject({ status: 'degraded', apiStatus });
});
