import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { Served } from '../../../demo/world.ts';
import { statusPages } from '../../../domains/status/settings.ts';
import { readStatusFeed } from '../../../domains/status/sources/formats/feeds.ts';
import { readGoogleCloud } from '../../../domains/status/sources/formats/google-cloud.ts';
import { Settings } from '../../../platform/settings.ts';
import { Capture } from '../../../snapshots/capture.ts';
import { startAlmanac } from '../../support/almanac.ts';
import { incident, poll, rss, services, summary } from './pages.ts';

const START = '2026-06-14T11:00:00Z';
const PUBLISHED = '<pubDate>Sun, 14 Jun 2026 11:00:00 GMT</pubDate>';
const googleIncident = (id, product) => ({
  id,
  external_desc: 'Requests fail',
  begin: START,
  status_impact: 'SERVICE_OUTAGE',
  affected_products: [{ id: product, title: 'A product' }],
});
const awsEvent = (region) => ({
  arn: `arn:aws:health:${region}::event/BEDROCK/ISSUE/${region}`,
  date: '1781434800',
  status: '3',
  service: `bedrock-${region}`,
  summary: 'Increased Error Rates',
});
const betterStackOutage = (down) => ({
  data: { attributes: { aggregate_state: 'downtime' } },
  included: [
    ...['1', '2', '3', '4'].map((id) => ({
      id,
      type: 'status_page_resource',
      attributes: { public_name: `Model ${id}`, status: down.includes(id) ? 'downtime' : 'operational' },
    })),
    {
      id: '9',
      type: 'status_report',
      attributes: {
        title: 'Requests fail',
        report_type: 'automatic',
        aggregate_state: 'downtime',
        starts_at: START,
        affected_resources: down.map((id) => ({ status_page_resource_id: id, status: 'downtime' })),
      },
    },
  ],
});
const utf16 = (value) => Buffer.from(`\ufeff${JSON.stringify(value)}`, 'utf16le').swap16();

/** Each is served as a page of its own: [situation, kind, reply, status, API status]. */
const CASES = [
  ['an empty object is unknown', 'statuspage', {}, 'unknown', 'unknown'],
  ['HTML after a vendor move is unknown', 'statuspage', '<!doctype html><html></html>', 'unknown', 'unknown'],
  ['a bot challenge is unknown', 'statuspage', new Served('Just a moment', 403), 'unknown', 'unknown'],
  ['an indicator we do not know is unknown', 'statuspage', summary({}, [], 'purple'), 'unknown', 'unknown'],
  [
    'a component state we do not know is not operational',
    'statuspage',
    summary({ API: 'purple' }),
    'unknown',
    'unknown',
  ],
  [
    'green components with a major incident open are not operational',
    'statuspage',
    summary({}, [incident('Elevated errors', 'major')]),
    'degraded',
    'degraded',
  ],
  [
    'a chat app that is down leaves the API routable',
    'statuspage',
    summary(
      { 'Chat app': 'major_outage' },
      [incident('Errors', 'critical', { components: [{ name: 'Chat app' }] })],
      'major',
    ),
    'degraded',
    'operational',
  ],
  [
    'an incident in a side feature leaves the API routable',
    'statuspage',
    summary({}, [incident('Audio API is failing', 'major')]),
    'degraded',
    'operational',
  ],
  [
    'an incident in an app and the API counts against the API',
    'statuspage',
    summary({}, [incident('Errors in ChatGPT and the API', 'minor')]),
    'degraded',
    'degraded',
  ],
  [
    'an incident that names a model counts against the API',
    'statuspage',
    summary({}, [incident('Degraded performance for Claude Opus 5', 'minor')]),
    'degraded',
    'degraded',
  ],
  [
    'an incident in a side feature of a model does not',
    'statuspage',
    summary({}, [incident('Errors in fine tuning on gpt-4o-mini', 'minor')]),
    'degraded',
    'operational',
  ],
  [
    'an outage wins over maintenance',
    'statuspage',
    summary({ API: 'major_outage', Inference: 'under_maintenance' }, [], 'maintenance'),
    'down',
    'down',
  ],
  [
    'one model of three in outage is degraded',
    'statuspage',
    summary({ 'llama-70b': 'major_outage', 'qwen-32b': 'operational' }),
    'degraded',
    'degraded',
  ],
  [
    'a feed item "Resolved: major outage" is no incident',
    'feed',
    rss(`<title>Resolved: major outage</title><guid>a</guid>${PUBLISHED}`),
    'operational',
    'operational',
  ],
  [
    'a feed item whose newest update is Resolved is no incident',
    'feed',
    rss(
      `<title>Outage</title><guid>a</guid>${PUBLISHED}<description><![CDATA[<strong>Resolved</strong> <strong>Investigating</strong>]]></description>`,
    ),
    'operational',
    'operational',
  ],
  [
    'an open feed item is an incident',
    'feed',
    rss(
      `<title>API errors</title><guid>a</guid>${PUBLISHED}<description>Status: ACTIVE Severity: outage</description>`,
    ),
    'down',
    'down',
  ],
  [
    'a feed that is cut short is unknown',
    'feed',
    '<?xml version="1.0"?><rss version="2.0"><channel><title>Status</title>',
    'unknown',
    'unknown',
  ],
  ['an empty Azure feed is healthy', 'azure', rss(), 'operational', 'operational'],
  [
    'an Azure incident elsewhere in the cloud is left out',
    'azure',
    rss(`<title>DNS</title><guid>a</guid><category>Azure DNS</category>${PUBLISHED}`),
    'operational',
    'operational',
  ],
  [
    'an Azure OpenAI incident counts',
    'azure',
    rss(`<title>Errors</title><guid>a</guid><category>Azure OpenAI Service</category>${PUBLISHED}`),
    'degraded',
    'degraded',
  ],
  [
    'a Google incident in another product is left out',
    'google',
    [googleIncident('a', 'other')],
    'operational',
    'operational',
  ],
  ['a Vertex Gemini outage is down', 'google', [googleIncident('a', 'Z0FZJAMvEB4j3NbCJs6B')], 'down', 'down'],
  ['Bedrock out in a main region is down, in UTF-16', 'aws', utf16([awsEvent('us-east-1')]), 'down', 'down'],
  ['Bedrock out in a far region stays routable', 'aws', utf16([awsEvent('me-south-1')]), 'degraded', 'operational'],
  ['Instatus with no incident key is healthy', 'instatus', { page: { status: 'UP' } }, 'operational', 'operational'],
  [
    'an Instatus outage is down',
    'instatus',
    {
      page: { status: 'HASISSUES' },
      activeIncidents: [
        { id: 'a', name: 'API errors', started: START, status: 'INVESTIGATING', impact: 'MAJOROUTAGE' },
      ],
    },
    'down',
    'down',
  ],
  [
    'Better Stack downtime of the API is down',
    'betterstack',
    {
      data: { attributes: { aggregate_state: 'downtime' } },
      included: [{ id: '1', type: 'status_page_resource', attributes: { public_name: 'API', status: 'downtime' } }],
    },
    'down',
    'down',
  ],
  [
    'a Better Stack report of one model down is degraded',
    'betterstack',
    betterStackOutage(['1']),
    'degraded',
    'degraded',
  ],
  [
    'a Better Stack report of half the models down is down',
    'betterstack',
    betterStackOutage(['1', '2']),
    'down',
    'down',
  ],
  [
    'Datadog groups are opened',
    'datadog',
    { components: [{ name: 'Gateway', components: [{ name: 'Chat API', status: 'degraded' }] }] },
    'degraded',
    'degraded',
  ],
  [
    'a Checkly incident counts',
    'checkly',
    {
      incidents: [
        { id: 'a', name: 'Slow', severity: 'MEDIUM', created_at: START, services: [{ name: 'Chat Completions API' }] },
      ],
    },
    'degraded',
    'degraded',
  ],
];

describe('one poll of every kind of page', () => {
  let almanac;
  let entry;
  let seen;
  beforeAll(async () => {
    const pages = CASES.map(
      ([, kind], n) => `p${n}=${kind}@https://p${n}.example${kind === 'checkly' ? '/unresolved-incidents' : ''}`,
    );
    almanac = await startAlmanac({ env: { ALMANAC_STATUS_PAGES: [...pages, 'luma=off'].join() } });
    for (const [n, [, , reply]] of CASES.entries())
      almanac.serve(new RegExp(`//p${n}\\.example/(?!.*v2/(inc|comp))`), reply);
    almanac.timeOut(/groqstatus\.com/);
    entry = await poll(almanac);
    seen = await services(almanac);
  });
  afterAll(() => almanac.close());

  test.each(CASES.map(([situation, , , status, apiStatus], n) => [situation, n, { status, apiStatus }]))(
    '%s',
    (_, n, expected) => {
      expect(seen[`p${n}`]).toMatchObject(expected);
    },
  );

  test('the operator and the caller are told why a page could not be read', () => {
    expect(entry).toMatchObject({ status: 'partial', message: expect.stringContaining('.example') });
    expect(seen.p1.note).toContain('HTML page');
  });

  test('a page that times out is unknown, and says so', () => {
    expect(seen.groq).toMatchObject({
      status: 'unknown',
      apiStatus: 'unknown',
      note: expect.stringMatching(/did not answer/),
    });
  });

  test('Google’s status says that it does not speak for the Gemini API', () => {
    expect(seen.google).toMatchObject({ status: 'operational', note: expect.stringMatching(/Gemini API.*not read/) });
  });

  test('a page that is off is unknown', () => {
    expect(seen.luma).toMatchObject({ status: 'unknown', lastChecked: null });
  });
});

test('an outage is seen in a component that incident.io’s summary of 25 leaves out', async () => {
  const almanac = await startAlmanac({ env: { ALMANAC_DOMAINS: 'status' } });
  onTestFinished(() => almanac.close());
  const shown = ['Responses', ...Array.from({ length: 24 }, (_, n) => `App ${n}`)].map((name) => ({
    name,
    status: 'operational',
  }));
  const components = [...shown, { name: 'Chat Completions', status: 'full_outage' }];
  almanac.serve(/openai.*summary/, { page: {}, status: { indicator: 'major' }, components: shown });
  almanac.serve(/openai.*incidents/, { incidents: [] });
  almanac.serve(/openai.*components/, { components });
  await poll(almanac);
  const { openai } = await services(almanac);
  expect([openai.apiStatus, openai.components.length]).toEqual(['down', 26]);

  almanac.serve(/openai.*components/, new Served('Busy', 404));
  await poll(almanac);
  expect((await services(almanac)).openai.apiStatus).toBe('degraded');
});

test('a wrong page setting names what is accepted', () => {
  expect(() => new Settings({ ALMANAC_STATUS_PAGES: 'groq=rootly@https://x.example' }).get(statusPages)).toThrow(
    /provider=kind@url/,
  );
});

test('a feed’s incident ends with its Resolved update, not with a later edit', () => {
  const updates = '<small>Jun 1, 18:44 UTC</small> <strong>Resolved</strong> - <small>Jun 1, 18:03 UTC</small> Update';
  const text = rss(`<title>Errors</title><guid>a</guid>${PUBLISHED}<description><![CDATA[${updates}]]></description>`);
  const capture = new Capture(
    { url: 'https://a.example/', at: START, status: 200, headers: {} },
    Buffer.from(text),
    '',
  );
  expect(readStatusFeed(capture, true).incidents).toMatchObject([
    { started_at: '2026-06-01T18:03:00.000Z', resolved_at: '2026-06-01T18:44:00.000Z' },
  ]);
});

test('a Google outage in one far region does not become critical by ending', () => {
  const ended = {
    ...googleIncident('a', 'Z0FZJAMvEB4j3NbCJs6B'),
    end: START,
    currently_affected_locations: [],
    previously_affected_locations: [{ id: 'europe-west4', title: 'Netherlands' }],
  };
  expect(readGoogleCloud([ended], 'https://a.example').incidents).toMatchObject([{ impact: 'minor' }]);
});
