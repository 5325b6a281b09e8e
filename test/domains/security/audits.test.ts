import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { startAlmanac } from '../../support/almanac.ts';
import { epssFile, kevCatalog, osv, rated, serveOsv } from './replies.ts';

const SCORES = {
  9.8: { severity: [{ score: 'CVSS:3.1/AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:H/A:H' }] },
  5.4: { severity: [{ score: 'CVSS:3.0/AV:N/AC:L/PR:L/UI:R/S:C/C:L/I:L/A:N' }] },
};
const PYPI = [
  osv('GHSA-twice', 'PyPI/twice', 'introduced 0 fixed 2', { ...rated('MODERATE', 'PYSEC-2026-5'), ...SCORES[5.4] }),
  osv('PYSEC-2026-5', 'PyPI/twice', 'introduced 0 fixed 2', SCORES[9.8]),
  osv('GHSA-rerated', 'PyPI/rerated', 'introduced 0 fixed 2', { ...rated('HIGH'), ...SCORES[5.4] }),
  osv('GHSA-zope', 'PyPI/zope-interface', 'introduced 0 fixed 5.1', rated('MODERATE')),
  osv('GHSA-vllm-1', 'PyPI/vllm', 'introduced 0.5 fixed 0.7', rated('HIGH', 'CVE-2026-1001')),
  osv('PYSEC-2026-1', 'PyPI/vllm', 'introduced 0.5 fixed 0.7', { aliases: ['BIT-vllm-1'] }),
  osv('PYSEC-2026-2', 'PyPI/vllm', 'introduced 0.5 fixed 0.7', { aliases: ['BIT-vllm-1', 'CVE-2026-1001'] }),
  osv('GHSA-vllm-2', 'PyPI/vllm', 'introduced 0.7 fixed 0.7.3', rated('CRITICAL', 'CVE-2026-1002')),
  osv('GHSA-ray', 'PyPI/ray', 'introduced 0 last_affected 2.0', rated('CRITICAL', 'CVE-2026-1003')),
  osv('GHSA-partly-1', 'PyPI/partly', 'introduced 0 fixed 1.5', rated('HIGH')),
  osv('GHSA-partly-2', 'PyPI/partly', 'introduced 1.2 last_affected 2.0', rated('CRITICAL')),
  osv('GHSA-gone', 'PyPI/torch', 'introduced 0', { withdrawn: '2026-06-11T00:00:00Z' }),
  osv('GHSA-pillow', 'PyPI/pillow', 'introduced 0 fixed 10.2.0', rated('HIGH')),
  osv('PYSEC-2026-3', 'PyPI/keras', 'introduced 0 fixed 3', {
    severity: [{ type: 'CVSS_V4', score: 'CVSS:3.1/AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:H/A:H' }],
  }),
  osv('PYSEC-2026-4', 'PyPI/onnx', 'introduced 1.1 fixed 1.2', { summary: 'Two releases of onnx contained malware' }),
];
const NPM = [
  osv('MAL-2026-1', 'npm/hijacked', '', { entry: { versions: ['6.2.1'] } }),
  osv('GHSA-both', 'npm/doubtful', 'introduced 0', {
    aliases: ['MAL-2026-2'],
    entry: { versions: ['1.0.1', '1.0.2', '1.0.3'] },
  }),
  osv('MAL-2026-3', 'npm/lookalike', 'introduced 0'),
  osv('GHSA-next', 'npm/next', 'introduced 15.0.0', {
    entry: { database_specific: { last_known_affected_version_range: '< 15.5.1' } },
  }),
  osv('GHSA-lc', 'npm/langchain', 'introduced 0 fixed 0.2.19', rated('HIGH')),
];

let almanac;
beforeAll(async () => {
  almanac = await startAlmanac();
  serveOsv(almanac, 'PyPI', PYPI);
  serveOsv(almanac, 'npm', NPM);
  const unadvised = { cveID: 'CVE-2026-1004', product: 'Langflow' };
  almanac.serve(/known_exploited/, kevCatalog([{ cveID: 'CVE-2026-1001' }, { cveID: 'CVE-2026-1003' }, unadvised]));
  almanac.serve(/epss_scores/, epssFile('2026-06-14', 'CVE-2026-1001,0.61,0.98'));
  for (const id of ['osv-pypi', 'osv-npm', 'kev', 'epss']) await almanac.ingest(id);
});
afterAll(() => almanac.close());

const check = async (lockfile, query = '') =>
  (await almanac.paid(`/api/premium/cve-check${query}`, { body: lockfile })).body;
const lock = (packages) => {
  const entries = Object.entries(packages).map(([name, entry]) => [
    `node_modules/${name}`,
    entry.at ? { version: entry } : entry,
  ]);
  return JSON.stringify({ lockfileVersion: 3, packages: Object.fromEntries(entries) });
};
const sbom = (...purls) => JSON.stringify({ bomFormat: 'CycloneDX', components: purls.map((purl) => ({ purl })) });
const stack = async (packages) => (await almanac.paid(`/api/premium/stack-safety-verdict?packages=${packages}`)).body;
const verdict = async (query) => (await almanac.paid(`/api/premium/security/package-verdict?${query}`)).body;

describe('cve-check', () => {
  test('advisories chained by aliases are one finding, with severity, fix, KEV and EPSS', async () => {
    const body = await check('vllm==0.6.0\nflask==3.0.0');
    expect(body).toMatchObject({
      gate: 'HOLD',
      counts: { block: 0, hold: 1, pass: 1, unknown: 0 },
      not_loaded: ['cve'],
    });
    expect(body.billing.credits_charged).toBe(50);
    // 0.7 fixes this flaw but brings in another.
    expect(body.packages[0]).toMatchObject({
      exploited: true,
      fix_available: true,
      upgrade_to: '0.7.3',
      version_cleared_count: 1,
    });
    expect(body.packages[0].matched_cves).toMatchObject([
      {
        cve_id: 'CVE-2026-1001',
        aliases: ['BIT-vllm-1', 'GHSA-vllm-1', 'PYSEC-2026-1', 'PYSEC-2026-2'],
        severity_label: 'high',
        fixed_in: '0.7',
        on_kev: true,
        epss: 0.61,
      },
    ]);
  });

  test.each([
    ['a name spelled another way', 'Zope.Interface==5.0', 'HOLD'],
    ['a withdrawn advisory', 'torch==2.0', 'PASS'],
    ['an exploited flaw whose last affected version is no fix', 'ray==2.0', 'BLOCK'],
    ['malware that only its title reveals', 'onnx==1.1', 'BLOCK'],
    ['the one version that a malware report lists', lock({ hijacked: '6.2.1' }), 'BLOCK'],
    ['another version of that package', lock({ hijacked: '3.0.1' }), 'PASS'],
    ['malware that lists versions and also all: a listed one', lock({ doubtful: '1.0.2' }), 'BLOCK'],
    ['malware that lists versions and also all: another', lock({ doubtful: '0.9.0' }), 'HOLD'],
    ['any range of a package that is all malware', '{"dependencies":{"lookalike":"^1.0.0"}}', 'BLOCK'],
    [
      'a version that only an override forces',
      '{"dependencies":{"ws":"8.0.0"},"overrides":{"hijacked":"6.2.1"}}',
      'BLOCK',
    ],
    [
      'the project’s own workspace',
      '{"packages":{"libs/a":{},"node_modules/a":{"link":true,"resolved":"libs/a"},"node_modules/ws":{"version":"8.0.0"}}}',
      'PASS',
    ],
    ['an SBOM of both registries', sbom('pkg:npm/ws@8.0.0', 'pkg:pypi/ray@2.0'), 'BLOCK'],
    ['an SBOM with a Go module', sbom('pkg:npm/ws@8.0.0', 'pkg:golang/a/b@v1'), 'HOLD'],
    ['a clean pin beside an included file', 'flask==3.0.0\n-r more.txt', 'HOLD'],
    ['a clean pin beside one that is no version', 'flask==3.0.0\nthing==latest', 'HOLD'],
  ])('%s', async (_, lockfile, gate) => {
    expect(await check(lockfile)).toMatchObject({ gate, billing: { credits_charged: 50 } });
  });

  test('the floor of a range is not its version', async () => {
    const body = await check('pillow>=10.0.0\nflask==3.0.0');
    expect(body.unchecked).toEqual([{ package: 'pillow', reason: 'not pinned to one version (>=10.0.0)' }]);
    expect(body.packages[0]).toMatchObject({
      version: null,
      verdict: 'HOLD',
      matched_cves: [{ version_status: 'ambiguous' }],
    });
  });

  test('a file with nothing pinned is not charged, and does not pass', async () => {
    expect(await check('pillow>=11\nflask')).toMatchObject({ gate: 'HOLD', no_charge_reason: 'out_of_coverage' });
  });

  test.each([
    { link: true, resolved: 'libs/x' },
    { version: '1.0.0', resolved: 'git+https://git.example/x.git' },
  ])('a link or git dependency named like registry malware is unchecked: %o', async (entry) => {
    const body = await check(lock({ lookalike: entry, ws: '8.0.0' }));
    expect(body).toMatchObject({
      gate: 'HOLD',
      counts: { block: 0, unknown: 1 },
      unchecked: [{ package: 'lookalike' }],
    });
  });

  test('a pin past the last known affected version of an open range is held, showing both', async () => {
    expect((await check(lock({ next: '16.2.1' }))).packages[0].matched_cves).toMatchObject([
      {
        cve_id: 'GHSA-next',
        version_status: 'ambiguous',
        affected_version_ranges: ['>= 15.0.0 (last known affected: < 15.5.1)'],
      },
    ]);
  });

  test('a CVSS 3.1 vector labelled as version 4 is scored by its prefix', async () => {
    expect((await check('keras==2.0')).packages[0].matched_cves).toMatchObject([
      { cvss_score: 9.8, severity_label: 'critical' },
    ]);
  });

  test.each([
    ['twice==1', { severity_label: 'critical', severity_source: 'PYSEC-2026-5', cvss_score: 9.8 }],
    ['rerated==1', { severity_label: 'high', severity_source: 'GHSA-rerated', cvss_score: null }],
  ])('the label and the score of %s come from one rating', async (lockfile, rating) => {
    expect((await check(lockfile)).packages[0].matched_cves).toMatchObject([rating]);
  });

  test.each([
    ['an unknown format', 'hello there', 400],
    ['zero packages', '# empty', 400],
    ['nesting beside a wrapped lockfile', `{"lockfile":"a==1","x":[${'[],'.repeat(200_000)}[]]}`, 413],
    ['too many packages', Array.from({ length: 20_001 }, (_, index) => `p${index}==1`).join('\n'), 413],
  ])('%s is an uncharged error', async (_, lockfile, status) => {
    const reply = await almanac.paid('/api/premium/cve-check', { body: lockfile });
    expect(reply).toMatchObject({ status, body: { ok: false, billing: { credits_charged: 0 } } });
    expect(reply.body.gate).toBeUndefined();
  });

  test('a 500 KB lockfile is taken by POST, raw, as UTF-16 or inside JSON', async () => {
    const text = `vllm==0.6.0\n${'# padding\n'.repeat(50_000)}`;
    const { cursor } = await check('vllm==0.6.0');
    for (const body of [text, Buffer.from(`\ufeff${text}`, 'utf16le'), { lockfile: text }]) {
      expect(await check(body)).toMatchObject({ cursor, gate: 'HOLD' });
    }
  });

  test('the preview shows only the gate and counts', async () => {
    const { body, text } = await almanac.get('/api/preview/cve-check', { body: 'ray==2.0' });
    expect(body).toMatchObject({ gate: 'BLOCK', counts: { block: 1 } });
    expect(text).not.toMatch(/CVE-2026|cursor|"packages"/);
  });
});

describe('stack-safety-verdict', () => {
  test.each([
    ['vllm@0.8.0,openai@1.0.0', 'GO', ['PASS', 'PASS']],
    ['VLLM==0.6.0', 'HOLD', ['HOLD']],
    ['vllm,anthropic', 'HOLD', ['HOLD', 'PASS']],
    ['vllm@0.8.0,left-pad@1.0.0', 'HOLD', ['PASS', 'UNKNOWN']],
    ['pillow@9.0.0', 'HOLD', ['HOLD']],
    ['ray@1.0,lookalike@1.0.0', 'BLOCK', ['BLOCK', 'BLOCK']],
    ['langchain@0.1.0,pypi:langchain@0.1.0', 'HOLD', ['HOLD', 'PASS']],
    ['torch@2.3.1+cpu,@anthropic-ai/sdk@0.30.0', 'GO', ['PASS', 'PASS']],
  ])('%s is %s', async (packages, gate, verdicts) => {
    const body = await stack(packages);
    expect([body.gate, body.packages.map((one) => one.verdict), body.billing.credits_charged]).toEqual([
      gate,
      verdicts,
      1,
    ]);
  });

  test('a stack of which nothing is known is not charged', async () => {
    expect(await stack('left-pad@1.0.0')).toMatchObject({ gate: 'HOLD', no_charge_reason: 'out_of_coverage' });
  });

  test('an uncharged answer holds no advisories', async () => {
    expect(await stack('pillow@99.0')).toMatchObject({
      no_charge_reason: 'out_of_coverage',
      packages: [{ matched_cves: [], version_cleared_count: 1 }],
    });
  });

  test('the preview takes three packages and shows no evidence', async () => {
    const preview = (packages) => almanac.get(`/api/preview/stack-safety-verdict?packages=${packages}`);
    const { body, text } = await preview('ray@1.0');
    expect(body.packages).toMatchObject([{ verdict: 'BLOCK' }]);
    expect(text).not.toContain('CVE-2026');
    expect((await preview('a,b,c,d')).status).toBe(400);
  });
});

describe('package-verdict', () => {
  test.each([
    ['package=hijacked&ecosystem=npm', 'BLOCK', 100],
    ['package=hijacked&ecosystem=npm&version=3.0.1', 'GO', 0],
    ['package=vllm&ecosystem=pypi&version=0.6.0', 'REVIEW', 75],
    ['package=vllm&ecosystem=pypi', 'GO', 0],
    ['package=ray&ecosystem=pypi', 'REVIEW', 100],
    ['package=next&ecosystem=npm&version=15.1.0', 'REVIEW', 50],
    ['package=zope_interface&ecosystem=PyPI&version=5.0', 'GO', 25],
    ['package=OpenAI&ecosystem=npm', 'GO', 0],
  ])('%s is %s', async (query, expected, risk_score) => {
    expect(await verdict(query)).toMatchObject({ verdict: expected, risk_score });
  });

  test('a version that it recommends is not passed off as clear while an advisory applies to it', async () => {
    const advice = async (query) => (await verdict(`ecosystem=pypi&${query}`)).recommendation;
    for (const version of ['', '&version=1.0']) {
      expect(await advice(`package=partly${version}`)).toMatch(/1\.5 is not clear.*GHSA-partly-2 \(critical\)/);
      expect(await advice(`package=pillow${version}`)).not.toContain('not clear');
    }
  });

  test('nor is an upgrade in a lockfile’s audit', async () => {
    const [partly, pillow] = (await check('partly==1.0\npillow==1.0')).packages;
    expect(partly.reason).toMatch(/Upgrade to 1\.5, to which 1 advisory with no fix may apply\.$/);
    expect(pillow.reason).toMatch(/Upgrade to 10\.2\.0\.$/);
  });

  test('a package in no feed gets no verdict and no charge', async () => {
    const body = await verdict('package=left-pad&ecosystem=npm');
    expect([body.verdict, body.no_charge_reason]).toEqual([undefined, 'out_of_coverage']);
  });
});

test('a cohort product that is on KEV before any advisory gets no all-clear', async () => {
  expect(await stack('langflow@1.2.0')).toMatchObject({
    gate: 'HOLD',
    packages: [{ exploited: true, matched_cves: [{ cve_id: 'CVE-2026-1004', version_status: 'ambiguous' }] }],
  });
  for (const version of ['', '&version=1.2.0']) {
    expect((await verdict(`package=langflow&ecosystem=pypi${version}`)).verdict).toBe('REVIEW');
  }
  expect(await check('langflow==1.2.0')).toMatchObject({
    gate: 'HOLD',
    packages: [{ verdict: 'HOLD', exploited: true, kev_without_advisory: ['CVE-2026-1004'] }],
  });
});

test('the radar does not rate a package low that has just joined KEV, with or without an advisory', async () => {
  for (const name of ['langflow', 'ray']) {
    expect((await almanac.ask(`ai-safety/packages/security/radar?package=${name}`)).packages).toMatchObject([
      { advisories_total: 1, exploited_90d: 1, risk_band: expect.stringMatching(/high|critical/) },
    ]);
  }
});

test('a vendor’s timeline with no disclosure date in it is not charged', async () => {
  expect(await almanac.ask('cve/kev-exploitation-timeline?vendor=acme')).toMatchObject({
    matched_vendor: 'Acme',
    no_charge_reason: 'empty_result',
  });
});

test('the free list of a package’s advisories can be narrowed to a version', async () => {
  const { body } = await almanac.get('/api/security/osv/package?package=vLLM&version=0.7.1');
  expect(body.advisories).toMatchObject([{ id: 'CVE-2026-1002', version_status: 'affected' }]);
});

test('the same lockfile and cursor are free until a new advisory applies', async () => {
  const { cursor } = await check('flask==3.0.0');
  const again = await check('flask==3.0.0\r\n', `?since=${cursor}`);
  expect(again).toMatchObject({
    gate: 'PASS',
    no_charge_reason: 'no_new_since_cursor',
    billing: { credits_charged: 0 },
  });
  expect(again.packages).toBeUndefined();
  expect((await check('flask==3.0.1', `?since=${cursor}`)).billing.credits_charged).toBe(50);

  serveOsv(almanac, 'PyPI', [
    osv('GHSA-new', 'PyPI/flask', 'introduced 0', { modified: '2026-06-14T00:00:00Z' }),
    ...PYPI,
  ]);
  await almanac.ingest('osv-pypi');
  const later = await check('flask==3.0.0', `?since=${cursor}`);
  expect(later).toMatchObject({ gate: 'HOLD', packages: [{ matched_cves: [{ cve_id: 'GHSA-new' }] }] });
  expect(later.cursor).not.toBe(cursor);
});

test('a cursor holds on every gate that shares the store, and on no gate with another secret', async () => {
  const { cursor } = await check('django==5.0');
  const chargedBy = async (env) => {
    const other = await startAlmanac({ directory: almanac.directory, env });
    try {
      return (await other.ask(`cve-check?since=${cursor}`, { body: 'django==5.0' })).billing.credits_charged;
    } finally {
      await other.close();
    }
  };
  expect(await chargedBy({})).toBe(0);
  expect(await chargedBy({ ALMANAC_SECRET_KEY: 'another secret of at least 32 characters' })).toBe(50);
});

test('an all-clear needs fresh advisories of that ecosystem, and a fresh KEV catalog', async () => {
  const partial = await startAlmanac();
  const audit = async (body) => (await partial.paid('/api/premium/cve-check', { body })).body;
  try {
    serveOsv(partial, 'PyPI', PYPI);
    await partial.ingest('osv-pypi');
    expect(await audit(lock({ ws: '8.0.0' }))).toMatchObject({ has_data: false, billing: { credits_charged: 0 } });
    expect((await audit('ray==2.0')).packages[0].matched_cves).toMatchObject([
      { on_kev: null, exploited_in_wild: null },
    ]);

    const gates = async () =>
      [
        await audit('vllm==0.8.0'),
        await partial.ask('stack-safety-verdict?packages=vllm==0.8.0'),
        await partial.ask('stack-safety-verdict?packages=pypi:anthropic'),
        await partial.ask('security/package-verdict?package=vllm&ecosystem=pypi&version=0.8.0'),
      ].map((body) => `${body.gate ?? body.verdict} ${body.billing.credits_charged}`);
    const withheld = ['HOLD 0', 'HOLD 0', 'HOLD 0', 'REVIEW 0'];
    expect(await gates(), 'without KEV').toEqual(withheld);
    await partial.ingest('kev');
    expect(await gates()).toEqual(['PASS 50', 'GO 1', 'GO 1', 'GO 1']);
    partial.clock.advance(11 * 86_400_000);
    await partial.ingest('osv-pypi');
    expect(await gates(), 'with an old KEV').toEqual(withheld);

    partial.clock.advance(11 * 86_400_000);
    await partial.ingest('osv-npm');
    await partial.ingest('kev');
    expect(await audit('flask==3.0.0')).toMatchObject({ gate: 'HOLD', no_charge_reason: 'stale_data' });
    expect(await gates(), 'with old advisories').toEqual(withheld);
    expect((await audit(lock({ ws: '8.0.0' }))).billing.credits_charged).toBe(50);
  } finally {
    await partial.close();
  }
});
