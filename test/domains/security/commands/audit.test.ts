import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { asSarif } from '../../../../domains/security/commands/as-sarif.ts';
import { readIgnoreFile } from '../../../../domains/security/commands/ignore-file.ts';
import { Inventory } from '../../../../domains/security/commands/inventory.ts';
import { startAlmanac, temporaryDirectory } from '../../../support/almanac.ts';
import { epssFile, kevCatalog, osv, rated, serveOsv } from '../replies.ts';
import { runAudit, writeProject } from './project.ts';

const PYPI = [osv('GHSA-vllm', 'PyPI/vllm', 'introduced 0 fixed 0.7', rated('LOW', 'CVE-2026-1001'))];
const NPM = [
  osv('GHSA-braces', 'npm/braces', 'introduced 0 fixed 3.0.3', rated('MODERATE', 'CVE-2026-1002')),
  osv('MAL-1', 'npm/lookalike', 'introduced 0'),
];
const LOCK = {
  lockfileVersion: 3,
  packages: {
    '': { dependencies: { ws: '^8.0.0' } },
    'node_modules/ws': { version: '8.0.0' },
    'node_modules/braces': { version: '3.0.2' },
  },
};
const DYNAMIC = '[project]\ndynamic = ["dependencies"]\n[dependency-groups]\ndev = ["pytest==8.0"]\n';

const directory = temporaryDirectory();
let almanac;
let projects = 0;
beforeAll(async () => {
  vi.stubEnv('XDG_CACHE_HOME', join(directory, 'cache'));
  almanac = await startAlmanac({ env: { ALMANAC_DOMAINS: 'security' } });
  serveOsv(almanac, 'PyPI', PYPI);
  serveOsv(almanac, 'npm', NPM);
  almanac.serve(/known_exploited/, kevCatalog([{ cveID: 'CVE-2026-1001' }]));
  almanac.serve(/epss_scores/, epssFile('2026-06-14', 'CVE-2026-1001,0.61,0.98'));
  for (const id of ['osv-pypi', 'osv-npm', 'kev', 'epss']) await almanac.ingest(id);
});
afterAll(async () => {
  vi.unstubAllEnvs();
  await almanac.close();
  rmSync(directory, { recursive: true });
});

const project = (files) => writeProject(join(directory, `project-${projects++}`), files);
const options = (token = almanac.token) => [
  '--url',
  almanac.url,
  '--token',
  token,
  '--now',
  '2026-06-14',
  '--format',
  'json',
];
const audit = (files, ...args) => runAudit([project(files), ...options(), ...args]);
const paidCalls = ({ sent }) => sent.filter(({ url }) => url.includes('/api/premium/'));
const places = (list) => list.map((one) => `${one.file}:${one.line} ${one.package}`);
const balanceOf = async (token) => (await almanac.paid('/api/payment/balance', { token })).body.balance;

test('every file of a project is audited in one call, whose price is said first', async () => {
  const run = await audit({
    'package.json': { dependencies: { ws: '^8.0.0' } },
    'package-lock.json': LOCK,
    'api/requirements.txt': '-r ../pins.lst\n',
    'pins.lst': '# pins\nvllm==0.6.0\n',
  });
  expect(paidCalls(run).map(({ saidBefore }) => saidBefore)).toEqual(['The audit costs 50 credits.\n']);
  expect([run.code, run.report]).toMatchObject([
    1,
    { result: 'findings', credits_charged: 50, packages_checked: 3, unchecked: [] },
  ]);
  expect(run.report.findings).toMatchObject([
    { id: 'CVE-2026-1001', file: 'pins.lst', line: 2, direct: true, on_kev: true, epss: 0.61, fixed_in: '0.7' },
    { id: 'CVE-2026-1002', file: 'package-lock.json', line: 12, direct: false, severity: 'medium', fixed_in: '3.0.3' },
  ]);
});

test('only names and versions leave the machine', async () => {
  const resolved = 'https://me:secret@registry.secret.example/@s/y/-/y-1.0.0.tgz?token=secret';
  const packages = {
    '': { name: 'secret-app' },
    'libs/secret-lib': { version: '1.0.0' },
    'node_modules/secret-lib': { link: true, resolved: 'libs/secret-lib' },
    'node_modules/secret-fork': { version: '1.0.0', resolved: 'git+ssh://git@git.secret.example/fork.git#abc' },
    'node_modules/@s/y': { version: '1.0.0', resolved, integrity: 'sha512-secret' },
  };
  const run = await audit({
    'secret/package-lock.json': { packages },
    'secret/package.json': { dependencies: { 'secret-lib': '*', 'secret-fork': 'secret/fork' } },
    'other/package.json': { workspaces: ['libs/*'], dependencies: { 'secret-member': '^1.0.0' } },
    'other/libs/a/package.json': { name: 'secret-member' },
    'requirements.txt':
      '-i https://secret.example/simple\ntorch==2.0+secret\nsecret-tool @ git+https://secret.example/t\n./secret\n',
    'app.py': 'KEY = "secret"',
  });
  expect(JSON.stringify(run.sent)).not.toContain('secret');
  expect(JSON.parse(JSON.parse(paidCalls(run)[0].body).lockfile).components).toEqual([
    { purl: 'pkg:npm/%40s/y@1.0.0' },
    { purl: 'pkg:pypi/torch@2.0' },
  ]);
  expect([run.code, run.report.unchecked.map((one) => one.package)]).toEqual([
    3,
    ['secret-tool', './secret', 'secret-fork'],
  ]);
});

test('what git ignores and what is installed are left out', async () => {
  const bad = 'vllm==0.6.0';
  const { report } = await audit({
    '.gitignore': 'build/\n/top/*.txt\n',
    'build/requirements.txt': bad,
    'top/requirements.txt': bad,
    'top/requirements-kept.txt': 'flask==1.0',
    'top/.gitignore': '!requirements-kept.txt\r\n',
    'node_modules/a/requirements.txt': bad,
    'env/pyvenv.cfg': '',
    'env/requirements.txt': bad,
  });
  expect([report.result, report.files.map(({ file }) => file)]).toEqual(['clean', ['top/requirements-kept.txt']]);
});

test('a manifest counts where its lockfile has not resolved it, and says what is direct', async () => {
  const { report } = await audit({
    'package.json': {
      dependencies: { braces: '^3.0.0', added: '^1.0.0', lookalike: '*' },
      peerDependencies: { react: '*' },
    },
    'yarn.lock': '# yarn lockfile v1\nbraces@^3.0.0:\n  version "3.0.2"\nbraces@^2.0.0:\n  version "2.0.0"\n',
  });
  expect(report.findings.map((one) => `${one.package} ${one.version} ${one.direct}`)).toEqual([
    'lookalike null true',
    'braces 3.0.2 true',
    'braces 2.0.0 false',
  ]);
  expect(places(report.unchecked)).toEqual(['package.json:4 added', 'package.json:5 lookalike']);
});

describe('a lockfile hides nothing that it does not install', () => {
  const UV = `version = 1
[[package]]
name = "vllm"
version = "0.9.0"
source = { editable = "." }
[[package]]
name = "flask"
version = "3.0.0"
source = { registry = "https://pypi.org/simple" }`;
  const workspace = (name) => ({
    'package.json': { workspaces: ['libs/*'] },
    'libs/a/package.json': { name, version: '9.0.0' },
    'package-lock.json': { packages: { 'libs/a': {}, [`node_modules/${name}`]: { link: true, resolved: 'libs/a' } } },
  });
  const asking = (...wanted) => `[project]\nname = "app"\ndependencies = ${JSON.stringify(wanted)}`;
  const poetry = (range) => `[tool.poetry.dependencies]\nflask = "${range}"`;
  const group = (table) => `[${table}]\nmore = ["flask", "rich"]`;
  const example = (braces, name) => ({ 'example/package.json': { name, dependencies: { braces } } });

  test.each([
    ['an own name in a requirements file', { 'uv.lock': UV, 'ci/requirements.txt': 'vllm==0.9.0' }, 'vllm'],
    ['an earlier release of the project', { 'uv.lock': UV, 'a/pyproject.toml': asking('vllm==0.6.0') }, 'vllm'],
    ['the project at its own version', { 'uv.lock': UV, 'a/pyproject.toml': asking('vllm==0.9', 'vllm>0.8') }, ''],
    ['a workspace’s name on PyPI', { ...workspace('vllm'), 'pyproject.toml': asking('vllm==9.0.0') }, 'vllm'],
    ['an earlier release of a workspace', { ...workspace('braces'), ...example('3.0.2') }, 'braces'],
    ['a range below a workspace', { ...workspace('braces'), ...example('^3.0.0') }, 'braces'],
    ['a workspace at its own version', { ...workspace('braces'), ...example('9.0.0') }, ''],
    ['an example named after its dependency', { ...workspace('a'), ...example('^3.0.0', 'braces') }, 'braces'],
    ['a range that leaves out the locked version', { 'uv.lock': UV, 'old/requirements.txt': 'flask<2' }, 'flask'],
    ['a range that holds it', { 'uv.lock': UV, 'pyproject.toml': asking('flask~=3.0', 'flask', 'flask==3.*') }, ''],
    ['a Poetry range that leaves it out', { 'uv.lock': UV, 'pyproject.toml': poetry('^2.1') }, 'flask'],
    ['a Poetry range that holds it', { 'uv.lock': UV, 'pyproject.toml': poetry('^2.1 || ~3.0') }, ''],
    [
      'an extra that is not locked',
      { 'uv.lock': UV, 'pyproject.toml': group('project.optional-dependencies') },
      'rich',
    ],
    ['a group that is not locked', { 'uv.lock': UV, 'pyproject.toml': group('dependency-groups') }, 'rich'],
  ])('%s', async (_, files, names) => {
    const inventory = new Inventory();
    const folder = project(files);
    for (const name of Object.keys(files)) inventory.add(join(folder, name));
    const listed = inventory.listed().filter(({ path }) => !path.endsWith('uv.lock'));
    expect(listed.map(({ dependency }) => dependency.name).join()).toBe(names);
  });
});

test.each([
  ['a clean project', { 'requirements.txt': 'flask==1.0' }, [], 0, /"clean"/],
  ['a finding below the level', { 'package-lock.json': LOCK }, ['--fail-on', 'HIGH'], 0, /"fails": false/],
  [
    'a finding at the level',
    { 'package-lock.json': LOCK },
    ['--fail-on', 'medium', '--format', 'table'],
    1,
    /braces@3.0.2 +package-lock.json:12/,
  ],
  ['a low one that is exploited', { 'requirements.txt': 'vllm==0.6.0' }, ['--fail-on', 'critical'], 1, /CVE-2026-1001/],
  [
    'a broken file beside a finding',
    { 'package-lock.json': LOCK, 'a/uv.lock': '[[package' },
    [],
    3,
    /a\/uv.lock cannot be read at line 1/,
  ],
  ['an empty lockfile', { 'package-lock.json': '' }, [], 3, /is empty/],
  ['a missing include', { 'requirements.txt': '-r gone.txt' }, [], 3, /gone.txt cannot be read/],
  ['another ecosystem', { 'requirements.txt': 'flask==1.0', 'go.mod': 'module a' }, [], 3, /not covered \(Go\)/],
  ['a setup.py alone', { 'setup.py': '' }, [], 3, /add a lockfile/],
  ['a setup.cfg alone', { 'setup.cfg': '', 'pyproject.toml': '[build-system]' }, [], 3, /add a lockfile/],
  ['dynamic dependencies beside a pinned group', { 'pyproject.toml': DYNAMIC }, [], 3, /works them out/],
  [
    'dynamic dependencies from a file',
    { 'pyproject.toml': `${DYNAMIC}[tool.setuptools.dynamic]\ndependencies.file = ["pins"]`, pins: 'flask==1.0' },
    [],
    0,
    /"packages_checked": 2/,
  ],
  [
    'dynamic dependencies from Poetry’s table',
    { 'pyproject.toml': `${DYNAMIC}[tool.poetry.dependencies]\nflask = "1.0"` },
    [],
    0,
    /"packages_checked": 2/,
  ],
  ['a setup.py beside pins', { 'setup.py': '', 'requirements.txt': 'flask==1.0' }, [], 0, /"clean"/],
  ['nothing to audit', { 'notes.md': '' }, [], 3, /nothing to audit/],
  ['a model, where the service has no calendar', { 'app.py': 'ask(model="gpt-4")' }, [], 3, /calendar/],
  ['an unknown level', { 'app.py': '' }, ['--fail-on', 'bad'], 2, /--fail-on must be one of/],
  ['a path that is not there', { 'app.py': '' }, ['no-such-folder'], 2, /does not exist/],
])('%s exits with its code', async (_, files, args, code, text) => {
  const run = await audit(files, ...args);
  expect([run.code, run.stdout + run.stderr]).toEqual([code, expect.stringMatching(text)]);
});

describe('the ignore file', () => {
  const withEntry = (entry, files = { 'package-lock.json': LOCK }) => audit({ ...files, 'almanac-ignore.yaml': entry });

  test('holds for any of a finding’s ids, through its last day', async () => {
    const live = await withEntry('- id: ghsa-BRACES\n  reason: Build only\n  expires: 2026/6/14\n');
    expect([live.code, live.report.ignored]).toMatchObject([0, [{ reason: 'Build only', expires: '2026-06-14' }]]);
    const expired = await withEntry('- { id: CVE-2026-1002, reason: Build only, expires: 2026-06-13 }');
    expect([expired.code, expired.report.notes.join()]).toEqual([1, expect.stringContaining('expired on 2026-06-13')]);
  });

  test.each(['31.03.2027', '3/31/2027', '31 Mar 2027', 'March 31, 2027', '2027-03-31T00:00:00Z'])(
    'reads %s',
    async (day) => {
      const folder = project({ 'ignore.yaml': `- id: a\r\n  Reason: r\r\n  expires: ${day}` });
      expect(await readIgnoreFile(join(folder, 'ignore.yaml'))).toMatchObject([{ expires: '2027-03-31' }]);
    },
  );

  test('takes a path, and a package’s name only for being unchecked', async () => {
    const entries = ['go.mod', 'tqdm', 'vllm']
      .map((id) => `- { id: ${id}, reason: r, expires: 2027-01-01 }`)
      .join('\n');
    const { report } = await withEntry(entries, { 'go.mod': '', 'requirements.txt': 'tqdm\nvllm==0.6.0' });
    expect([report.unchecked, places(report.findings)]).toEqual([[], ['requirements.txt:2 vllm']]);
  });

  test.each([
    ['- { id: a, expires: 2027-01-01 }', /entry 1 has no reason/],
    ['- { id: a, reason: r, expires: 01/02/2027 }', /write the date as YYYY-MM-DD/],
    ['- { id: a, reason: r, expires: 2027-02-30 }', /write the date/],
    ['CVE-2026-1002', /expected a list/],
  ])('%s is refused before anything is sent', async (entry, message) => {
    expect(await withEntry(entry)).toMatchObject({ code: 3, stderr: expect.stringMatching(message), sent: [] });
  });
});

describe('SARIF', () => {
  const sarifOf = async (files) => (await audit(files, '--format', 'sarif')).report.runs[0];

  test('gives each result a relative, encoded location, and a score as text', async () => {
    const { results, tool } = await sarifOf({ 'my app#1/requirements.txt': 'vllm==0.6.0', 'go.mod': '' });
    expect(results.map(({ locations }) => locations[0].physicalLocation)).toEqual([
      { artifactLocation: { uri: 'my%20app%231/requirements.txt' }, region: { startLine: 1 } },
      { artifactLocation: { uri: 'go.mod' }, region: { startLine: 1 } },
    ]);
    expect(tool.driver.rules[0]).toMatchObject({ id: 'CVE-2026-1001', properties: { 'security-severity': '2.0' } });
  });

  test('knows a finding again in another checkout and on another line', async () => {
    const identity = async (text) =>
      (await sarifOf({ 'requirements.txt': text })).results.map((one) => [one.ruleId, one.partialFingerprints]);
    const first = await identity('vllm==0.6.0');
    expect([first.length, await identity('\n\nvllm==0.6.0')]).toEqual([1, first]);
  });

  test('stops at 25,000 results, keeps those that fail, and says so', () => {
    const unchecked = Array.from({ length: 25_000 }, (_, line) => ({
      file: 'a',
      line: line + 1,
      package: 'p',
      reason: 'r',
    }));
    const models = [{ model: 'm', host: 'h', file: 'b', line: 1, days_left: 0, fails: true }];
    const [run] = asSarif({ findings: [], models, unchecked, errors: [], notes: [] }).runs;
    expect([run.results.length, run.results[0].level]).toEqual([25_000, 'error']);
    expect(run.invocations[0].toolExecutionNotifications[0].message.text).toMatch(/^1 more/);
  });
});

describe('charges', () => {
  test('nothing is sent above --max-credits', async () => {
    const run = await audit({ 'requirements.txt': 'capped==1' }, '--max-credits', '49');
    expect([run.code, paidCalls(run), run.stderr]).toEqual([3, [], expect.stringContaining('Nothing was spent')]);
  });

  test('a run whose answer was lost is repeated without a second charge', async () => {
    const token = await almanac.grant(200);
    const args = [project({ 'requirements.txt': 'lost==1' }), ...options(token)];
    const garbled = async (send, url) => {
      const reply = await send();
      return url.includes('cve-check') ? new Response('', { status: 500 }) : reply;
    };
    expect([(await runAudit(args, garbled)).code, (await runAudit(args)).code, await balanceOf(token)]).toEqual([
      3, 0, 150,
    ]);
  });

  test('an unchanged project is free and keeps its findings; a new advisory is reported; stale data is never clean', async () => {
    const token = await almanac.grant(200);
    const run = async (text) => {
      const { code, report } = await runAudit([project({ 'requirements.txt': text }), ...options(token)]);
      return [code, report.findings.length, await balanceOf(token)];
    };
    expect(await run('vllm==0.6.0\ndjango==5.0')).toEqual([1, 1, 150]);
    expect(await run('django==5.0 # moved\nvllm==0.6.0')).toEqual([1, 1, 150]);
    serveOsv(almanac, 'PyPI', [
      osv('GHSA-new', 'PyPI/django', 'introduced 0', { modified: '2026-06-14T00:00:00Z' }),
      ...PYPI,
    ]);
    await almanac.ingest('osv-pypi');
    expect(await run('vllm==0.6.0\ndjango==5.0')).toEqual([1, 2, 100]);

    almanac.clock.advance(11 * 86_400_000);
    expect(await run('vllm==0.6.0\ndjango==5.0')).toEqual([3, 2, 100]);
    expect(await run('flask==1.0')).toEqual([3, 0, 100]);
  });
});
