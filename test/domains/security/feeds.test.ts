// Figures here are worked out independently from the pack’s sample/flaws.ts, with the clock at 2026-06-14T12:00Z.
import { afterAll, beforeAll, expect, test } from 'vitest';
import { Served } from '../../../demo/world.ts';
import { startAlmanac } from '../../support/almanac.ts';
import { cve } from './replies.ts';

const [LANGFLOW, RAY, BACKUP_AGENT] = ['CVE-2026-9000004', 'CVE-2026-9000005', 'CVE-2026-9000017'];

let almanac;
beforeAll(async () => {
  almanac = await startAlmanac({ sample: ['security'] });
});
afterAll(() => almanac.close());

async function lookedUp(record) {
  almanac.serve(new RegExp(`cveawg.*${record.cveMetadata.cveId}`), record);
  return (await almanac.ask(`clean/cve/${record.cveMetadata.cveId}`)).data;
}

test('a CVE with only CVSS 4.0, several scores or none names what it used, and none is null', async () => {
  const by = (shortName, ...metrics) => ({ providerMetadata: { shortName }, metrics });
  expect(await lookedUp(cve('CVE-2020-0001', { cna: by('acme', { cvssV4_0: { baseScore: 9.3 } }) }))).toMatchObject({
    cvss_v3_1_score: null,
    severity_band: 'critical',
    cvss: { version: '4.0', source: 'acme' },
  });
  const several = {
    cna: by('acme', { cvssV2_0: { baseScore: 10 } }),
    adp: [by('CISA-ADP', { cvssV3_1: { baseScore: 6.5 } })],
  };
  expect(await lookedUp(cve('CVE-2020-0002', several))).toMatchObject({
    cvss_v3_1_score: 6.5,
    cvss_v3_1_severity: 'MEDIUM',
    cvss: { version: '3.1', source: 'CISA-ADP' },
  });
  expect(await lookedUp(cve('CVE-2020-0003'))).toMatchObject({
    cvss: null,
    cvss_v3_1_score: null,
    severity_band: null,
  });
});

test('a published CVE without a date is kept, with a null date', async () => {
  expect(await lookedUp(cve('CVE-2020-0004'))).toMatchObject({ state: 'PUBLISHED', published_at: null });
});

test('an unknown CVE is 404, a failed lookup and a bad id are named, and none is charged', async () => {
  almanac.serve(/cveawg.*CVE-2020-0500/, new Served('', 500));
  const replies = [
    await almanac.ask('clean/cve/CVE-2020-0404'),
    await almanac.ask('clean/cve/CVE-2020-0500'),
    await almanac.ask('clean/cve/2020'),
  ];
  expect(replies.map((body) => body.error ?? body.no_charge_reason)).toEqual([
    'not_found',
    'upstream_failure',
    'invalid_parameter',
  ]);
  expect(replies.map(({ billing }) => billing.credits_charged)).toEqual([0, 0, 0]);
});

test('SSVC is decided again for a CVE that joined KEV after it was scored', async () => {
  expect(await almanac.ask(`security/ssvc-verdict?cve=${RAY.toLowerCase()}`)).toMatchObject({
    decision: 'Act',
    decisions: { low: 'Attend', medium: 'Act', high: 'Act' },
    kev_cross_check: { on_kev: true, recomputed: true, published_exploitation: 'poc' },
  });
  expect((await almanac.ask(`security/ssvc-verdict?cve=${BACKUP_AGENT}&mission_impact=high`)).decision).toBe('Track');
  expect((await almanac.get(`/api/preview/security/ssvc-verdict?cve=${RAY}`)).text).not.toMatch(/Act|Attend/);
});

test('a CVE with no SSVC points gets no decision', async () => {
  await lookedUp(cve('CVE-2020-0005'));
  expect(await almanac.ask('security/ssvc-verdict?cve=CVE-2020-0005')).toMatchObject({
    has_data: false,
    no_charge_reason: 'out_of_coverage',
  });
});

test('only databases of their own confirm a CVE: not EPSS, nor a block of the same record', async () => {
  expect((await almanac.ask(`security/verified/${LANGFLOW}`)).confirmed_by).toEqual(['cve', 'kev', 'osv']);
  expect(await almanac.ask(`security/verified/${BACKUP_AGENT}`)).toMatchObject({
    status: 'single_source',
    confirmed_by: ['cve'],
    kev: null,
    exploited_in_wild: false,
    advisories: [],
  });
});

test('a range counts CVEs by day, marks today as incomplete and is at most 30 days', async () => {
  const { days, cves_total } = await almanac.ask('security/cve/range?from=2026-06-10&to=2026-06-20');
  expect([cves_total, days.map(({ count }) => count)]).toEqual([4, [1, 0, 1, 1, 1]]);
  expect(days.map(({ complete }) => complete)).toEqual([true, true, true, true, false]);
  expect((await almanac.ask('security/cve/range?from=2026-05-15&to=2026-06-14')).error).toBe('invalid_parameter');
});

test('KEV by day and by id', async () => {
  expect(await almanac.ask('security/kev/series?from=2026-06-01&to=2026-06-14')).toMatchObject({
    days_returned: 14,
    total_added_in_range: 2,
  });
  expect((await almanac.ask('security/kev/series?from=2026-06-13&to=2026-06-14')).no_charge_reason).toBe(
    'empty_result',
  );
  expect((await almanac.ask(`clean/kev/${RAY}`)).target_format).toBe('almanac_llm_ready_v1');
  expect((await almanac.ask(`clean/kev/${BACKUP_AGENT}`)).error).toBe('not_found');
});

test('a vendor’s delays from disclosure to KEV are 15, 4 and 7 days', async () => {
  expect(await almanac.ask('cve/kev-exploitation-timeline?vendor=example')).toMatchObject({
    matched_vendor: 'Example Networks',
    vendor: {
      cve_count: 4,
      kev_count: 3,
      ransomware_count: 1,
      mean_days_disclosure_to_kev: 8.7,
      median_days_disclosure_to_kev: 7,
      fastest_days_disclosure_to_kev: 4,
      severity_distribution: { critical: 2, high: 1 },
    },
  });
  expect(await almanac.ask('cve/kev-exploitation-timeline?vendor=langflo0')).toMatchObject({
    has_data: false,
    did_you_mean: ['langflow'],
  });
});

test('a piece of a word is not taken for a vendor', async () => {
  expect(await almanac.ask('cve/kev-exploitation-timeline?vendor=works')).toMatchObject({
    no_charge_reason: 'empty_result',
    did_you_mean: ['Example Networks'],
  });
});

test('an EPSS summary states its days, and a score alone rests on none', async () => {
  const { coverage } = await almanac.ask(`clean/epss/${RAY}?series=true`);
  expect(coverage).toMatchObject({ days_with_data: 16, days_asked: 16, first_day: '2026-05-30' });
  expect(await almanac.ask(`clean/epss/${RAY}`)).not.toHaveProperty('coverage');
});

test('EPSS series, summary and ranking agree, and a day not held is not filled in', async () => {
  const { score } = await almanac.ask(`security/epss/series?cve_id=${RAY}`);
  const values = score['time-series'].map(({ epss }) => Number(epss));
  expect((await almanac.ask(`clean/epss/${RAY}?series=true`)).data).toMatchObject({
    epss_probability: Number(score.epss),
    risk_band: 'critical',
    series_points: 16,
    series_min: { epss_probability: Math.min(...values) },
    series_first: { date: '2026-05-30' },
  });
  const { top } = await almanac.ask('security/epss/top?date=2026-06-01&limit=3');
  expect(top.map((row) => row.cve).sort()).toEqual(['CVE-2026-9000003', LANGFLOW, 'CVE-2026-9000010']);
  expect((await almanac.ask('security/epss/top?date=2026-05-01')).has_data).toBe(false);
});

test('the radar scores a critical and a medium of the last 30 days as 25 + 4', async () => {
  const { packages } = await almanac.ask('ai-safety/packages/security/radar?min_risk_score=15');
  // Both older criticals are on KEV: 10 + 50. Ray’s has no fix, which adds 5.
  expect(packages.map((row) => [row.package, row.risk_score, row.risk_band])).toEqual([
    ['ray', 65, 'high'],
    ['langflow', 60, 'high'],
    ['vllm', 29, 'medium'],
    ['mcp-remote', 25, 'medium'],
  ]);
});

test('exposure halves every 180 days', async () => {
  // 2^(-30/180) + 2^(-3/180) = 0.8909 + 0.9885
  expect(
    (await almanac.ask('ai-safety/incidents/exposure?vendor=examplelabs&risk_domain=security')).vendors,
  ).toMatchObject([{ vendor: 'Example Labs', reports: 2, as_developer: 2, as_deployer: 1, exposure_score: 1.879 }]);
  expect((await almanac.ask('ai-safety/incidents/exposure?within_days=2')).no_charge_reason).toBe('empty_result');
});

test('the radar and exposure are rankings over days: they state them, and ties share a rank', async () => {
  const { packages, coverage } = await almanac.ask('ai-safety/packages/security/radar');
  expect(coverage).toMatchObject({ days_asked: 90, last_day: '2026-06-14' });
  const unscored = packages.filter(({ risk_score }) => risk_score === 0);
  expect(new Set(unscored.map(({ rank }) => rank))).toEqual(new Set([packages.length - unscored.length + 1]));
  expect(await almanac.ask('ai-safety/incidents/exposure?within_days=40')).toMatchObject({
    coverage: { days_asked: 40 },
    vendors: expect.arrayContaining([expect.objectContaining({ rank: 1 })]),
    billing: { credits_charged: 1 },
  });
});

test('the AI lists keep to the cohort and their filters', async () => {
  const ids = async (path) => (await almanac.ask(`ai-cves/${path}`)).cves.map(({ cve_id }) => cve_id).sort();
  expect(await ids('exploited-in-wild')).toEqual([LANGFLOW, RAY]);
  expect(await ids('ai-stack-cves?category=inference&severity=critical')).toEqual([RAY, 'CVE-2026-9000011']);
  expect(await almanac.ask(`ai-cves/batch?ids=${RAY},${BACKUP_AGENT}`)).toMatchObject({ requested: 2, found: 1 });
  expect((await almanac.ask(`ai-cves/cve?cve_id=${BACKUP_AGENT}`)).no_charge_reason).toBe('out_of_coverage');
  const { entries } = (await almanac.get('/api/security/ai-supply-chain-iocs.json')).body;
  expect(entries.map((entry) => entry.package)).toEqual(['pytorch-sample-utils', 'openai-sample-helper']);
  const { advisories } = await almanac.ask('security/ghsa/ai-feed');
  expect(advisories[0]).toMatchObject({ id: 'GHSA-demo-0000-0018', package: 'gradio', age_days: 0 });
  expect(advisories.map((advisory) => advisory.package)).not.toContain('lodash');
});

test('a package’s advisories name their databases, and one whose CVE is rejected is never served', async () => {
  expect((await almanac.ask('security/corroborated?package=Lang%20Flow')).advisories).toMatchObject([
    { overall: 'corroborated', corroborated_claim: { confirmed_by: ['GitHub', 'PyPA', 'CVE List', 'KEV'] } },
  ]);
  almanac.serve(/deltaLog/, [
    { fetchTime: '2026-06-14T11:00:00Z', updated: [{ cveId: 'CVE-2026-9000011' }] },
    { fetchTime: '2026-06-01T00:00:00Z' },
  ]);
  almanac.serve(/CVE-2026-9000011\.json/, cve('CVE-2026-9000011', { state: 'REJECTED' }));
  await almanac.ingest('cve');
  expect(await almanac.ask('security/corroborated?package=vllm')).toMatchObject({
    advisory_count: 1,
    quarantined_count: 1,
  });
});

test('an advisory that OSV has not copied yet is credited to GitHub', async () => {
  const at = almanac.clock.now().toISOString();
  const vulnerabilities = [{ package: { ecosystem: 'pip', name: 'backup-agent' }, vulnerable_version_range: '< 2' }];
  const advisory = { ghsa_id: 'GHSA-only', cve_id: BACKUP_AGENT, type: 'reviewed', summary: 'Leak', severity: 'low' };
  almanac.serve(/advisories\?/, [{ ...advisory, published_at: at, updated_at: at, vulnerabilities }]);
  await almanac.ingest('ghsa');
  const { confirmed_by } = await almanac.ask(`security/verified/${BACKUP_AGENT}`);
  expect([confirmed_by.includes('github'), confirmed_by.includes('osv')]).toEqual([true, false]);
});
