import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { lineOf } from '../../../../domains/security/commands/inventory.ts';
import { LockfileError, LockfileTooLarge } from '../../../../domains/security/rules/lockfiles/dependencies.ts';
import { readLockfile } from '../../../../domains/security/rules/lockfiles/read-lockfile.ts';
import { auditPackage, gateOf } from '../../../../domains/security/rules/package-audit.ts';
import { decodeText } from '../../../../platform/text/decode-text.ts';
import { SAMPLES } from './samples.ts';

const SEEDED = { seed: 20_260_614, numRuns: 1500 };

function listOf(text) {
  return readLockfile(text).dependencies.map(({ name, version, range, foreign }) =>
    version ? `${name}@${version}` : `${name} ${foreign ? '!' : (range ?? '')}`.trim(),
  );
}

const SAVED_AS = {
  'Windows line ends': (text) => text.replaceAll('\n', '\r\n'),
  'old Mac line ends': (text) => text.replaceAll('\n', '\r'),
  'a byte-order mark': (text) => `\ufeff${text}`,
  'PowerShell’s UTF-16': (text) => decodeText(Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le')),
  'Latin-1': (text) => decodeText(Buffer.from(text, 'latin1')),
  'trailing spaces': (text) => text.replaceAll('\n', '  \n'),
  tabs: (text) => text.replace(/^( {2})+/gm, (indent) => '\t'.repeat(indent.length / 2)),
  'no-break spaces': (text) => text.replaceAll(' ', '\u00a0'),
  'an indented paste': (text) => text.replace(/^/gm, '    '),
  'a code fence': (text) => `\`\`\`text\n${text}\`\`\`\n`,
  'no final line end': (text) => text.trimEnd(),
  'a DOS end mark': (text) => `${text}\u001a`,
};

describe.each(Object.entries(SAMPLES))('%s', (name, { text, lists }) => {
  test('is recognised and read', () => {
    expect(listOf(text)).toEqual(lists.split(/\|\s*/));
    expect(name).toContain(readLockfile(text).format);
  });

  test('reads the same however it was saved', () => {
    for (const [how, save] of Object.entries(SAVED_AS))
      expect(readLockfile(save(text)).dependencies, how).toEqual(readLockfile(text).dependencies);
  });
});

test.each(Object.entries(SAMPLES))('each package of %s has a line that names it', (_, { text }) => {
  const { dependencies, places } = readLockfile(text);
  const lines = text.toLowerCase().replaceAll(/[._]/g, '-').split('\n');
  for (const dependency of dependencies) {
    const line = lineOf(places.get(dependency));
    const name = dependency.name.toLowerCase().replaceAll(/[._]/g, '-').split('/').at(-1);
    // An SBOM's component starts with a brace.
    expect(lines.slice(line - 1, lines[line - 1].trim() === '{' ? line + 1 : line).join(), name).toContain(name);
  }
});

test.each([
  ['package-lock.json with a root entry, a nested copy, an alias, a link and a git dependency', ['b@2.0.0']],
  ['pnpm-lock.yaml with a runtime, whose variants are a list of maps', ['braces@3.0.2', 'outside@null']],
  ['CycloneDX with nested components, scopes and a purl that has no version', ['@s/y@1.0.0']],
  ['SPDX with a CPE before the purl', ['braces@3.0.2']],
])('%s says what is direct', (name, expected) => {
  const direct = [...readLockfile(SAMPLES[name].text).places].filter(([, { isDirect }]) => isDirect);
  expect(direct.map(([one]) => `${one.name}@${one.version}`)).toEqual(expected);
});

test('a component with no purl, or of another ecosystem, is named', () => {
  const { uncovered } = readLockfile(
    SAMPLES['CycloneDX with nested components, scopes and a purl that has no version'].text,
  );
  expect(uncovered).toMatchObject([
    { package: 'net', reason: 'this ecosystem is not covered (golang)' },
    { package: 'mystery', reason: expect.stringMatching(/no package URL/) },
  ]);
  expect(readLockfile(SAMPLES['SPDX with a CPE before the purl'].text).uncovered).toMatchObject([
    { package: 'mystery' },
  ]);
});

test.each(['tgz', 'tar', 'tbz', 'tar.lz', 'egg', 'ZIP'])('a vendored .%s is not the project’s own code', (kind) => {
  const path = `vendor/a-1.0.${kind}`;
  expect(listOf(JSON.stringify({ _meta: {}, default: { a: { path } } }))).toEqual(['a !']);
  expect(listOf(`a@file:${path}:\n  version "1.0.0"\n  resolved "file:${path}#0a"`)).toEqual(['a !']);
});

test('a uv source that holds only in some cases leaves the pin to be checked', () => {
  const sources = `a = [{ path = "a", marker = "os_name == 'nt'" }]\nb = { workspace = true, extra = "x" }`;
  expect(listOf(`[project]\ndependencies = ["a==1", "b==2"]\n[tool.uv.sources]\n${sources}`)).toEqual(['a@1', 'b@2']);
});

test('GitHub Packages is a registry, and a release’s download is not', () => {
  const packages = {
    'node_modules/@s/a': { version: '1.0.0', resolved: 'https://npm.example/download/@s/a/1.0.0/0a1b' },
    'node_modules/b': { version: '1.0.0', resolved: 'https://git.example/s/r/releases/download/b/b.tgz' },
  };
  expect(listOf(JSON.stringify({ packages }))).toEqual(['@s/a@1.0.0', 'b !']);
});

test('a password in a URL is not sent back', () => {
  expect(JSON.stringify(readLockfile('tool @ git+https://user:secret@git.example/t.git'))).not.toContain('secret');
});

test.each([
  ['blank text', ' \n', /lists no packages/],
  ['only comments', '# nothing\n--no-index\n', /lists no packages/],
  ['prose', 'flask==1.0\nplease check these', /line 2 \(please check these\)/],
  ['one equals sign', 'flask=1.0', /line 1/],
  ['two requirements on a line', 'flask==1.0; django==1.0', /not an environment marker/],
  ['a backslash that swallows a line', 'a==1 \\\n --hash=sha256:aa \\\nb==2', /line 1.*b==2/],
  ['an HTML page', '<!doctype html>\n<html>', /line 1/],
  ['a binary file', 'bun\0\0\u0001', /is not text/],
  ['a merge conflict', 'a==1\n<<<<<<< HEAD\nb==1\n', /line 2.*merge conflict/],
  ['JSON that is cut short', '{\n"packages": {\n"node_modules/a": {', /line 3.*cut short/],
  ['JSON with a stray word', '{\n  "dependencies": {\n    "lodash": oops,\n    "ws": "1.0.0"\n  }\n}', /line 3/],
  ['a lock of only the root', '{"lockfileVersion":3,"packages":{"":{}}}', /lists no packages/],
  ['JSON of another kind', '{"name":"a"}', /JSON with no dependencies/],
  ['go.mod', 'module example.com/app\n\ngo 1.22\n', /is go.mod, and this ecosystem is not covered/],
  ['an SBOM of Go modules', '{"bomFormat":"CycloneDX","components":[{"purl":"pkg:golang/a/b@v1"}]}', /not covered/],
  ['a bad requirement in pyproject.toml', '[project]\ndependencies = [\n"a=1",\n]', /line 3/],
  [
    'composer.lock',
    '{"packages":[{"name":"a/b","version":"1.0.0"}]}',
    /composer.lock, and this ecosystem is not covered/,
  ],
  [
    'Cargo.lock',
    'version = 3\n[[package]]\nname = "time"\nversion = "0.1.0"\n',
    /is Cargo.lock, and this ecosystem is not covered/,
  ],
  ['go.sum', 'golang.org/x/net v0.1.0 h1:aa=', /is go.sum/],
  ['broken TOML', '[[package]]\nname = "a\n', /line 2/],
  ['poetry.lock without its end', '# @generated by Poetry\n[[package]]\nname = "a"\nversion = "1"\n', /cut short/],
  ['pnpm-lock.yaml without its end', "lockfileVersion: '9.0'\nimporters:\npackages:\n  a@1.0.0:\n", /cut short/],
  ['one line indented with a tab', 'lockfileVersion: 6\npackages:\n  /a@1.0.0:\n\t/b@1.0.0:\n', /line 4.*not indented/],
  ['a yarn entry without a version', '# yarn lockfile v1\na@^1.0.0:\n', /line 2.*no version/],
])('%s is refused, naming the cause', (_, text, message) => {
  expect(() => readLockfile(text)).toThrow(LockfileError);
  expect(() => readLockfile(text)).toThrow(message);
});

test('20,000 packages are read; one more, or over 10 MB, is refused', () => {
  const pins = (count, pinOf = (index) => `p${index}==1`) =>
    Array.from({ length: count }, (_, n) => pinOf(n)).join('\n');
  expect(listOf(pins(20_000))).toHaveLength(20_000);
  expect(() => readLockfile(pins(20_001))).toThrow(LockfileTooLarge);
  expect(() => readLockfile(pins(251, (index) => `torch==1.${index}`))).toThrow(/250 versions of torch/);
  expect(() => readLockfile(`a==1 #${'é'.repeat(5 * 1024 * 1024)}`)).toThrow(/over 10 MB/);
});

test.each([
  ['nested JSON', `{"packages":${'['.repeat(200_000)}`, /200,000 opening brackets/],
  ['a long list', `{"packages":[${'1,'.repeat(400_001)}`, /400,000 commas/],
  ['a dotted TOML key', `[[package]]\n${'a.'.repeat(50_001)}a=1`, /50,000 dots/],
])('%s is refused before it is parsed', (_, text, reason) => {
  expect(() => readLockfile(text)).toThrow(reason);
});

test('dots in TOML’s strings and comments open no table, and do not count', () => {
  const dots = '.'.repeat(50_001);
  const strings = `a = "${dots}"\nb = '${dots}'\nc = """\n${dots}"""\nd = '''\n${dots}''' # ${dots}`;
  expect(listOf(`[[package]]\nname = "a"\nversion = "1"\n${strings}`)).toHaveLength(1);
});

describe('no input gets past the reader', () => {
  const NOTHING_KNOWN = { kev: null, records: new Map(), epss: new Map() };

  function holdsFor(text) {
    let dependencies;
    try {
      ({ dependencies } = readLockfile(text));
    } catch (error) {
      expect(error).toBeInstanceOf(LockfileError);
      return;
    }
    expect(dependencies.length).toBeGreaterThan(0);
    const gate = gateOf(dependencies.map((dependency) => auditPackage(dependency, [], NOTHING_KNOWN)));
    if (gate === 'PASS') expect(dependencies.filter(({ version }) => !/\d/.test(version ?? ''))).toEqual([]);
  }

  const PIECES = [...'"\'{}[]\\\n\t ,:;@#=-/.(', '//', '==1', 'npm:', 'null', '__proto__', '\ud800', '--hash', 'a'];
  const OPENINGS = [
    '',
    'a',
    'a==1',
    '-r',
    'a==1 --hash',
    '{"dependencies":',
    '{"a":"',
    '[[package]]\na=',
    '[project]\ndependencies=["a',
    'overrides:\n ',
    'lockfileVersion: 9\npackages:\n ',
  ];

  test('arbitrary text', () => {
    fc.assert(fc.property(fc.oneof(fc.string({ unit: 'binary' }), fc.json()), holdsFor), SEEDED);
  });

  test('real files with pieces cut out and put in', () => {
    const edit = fc.tuple(fc.nat(), fc.nat(40), fc.constantFrom('', ...PIECES));
    const texts = fc.constantFrom(...Object.values(SAMPLES).map(({ text }) => text));
    const apply = (text, [at, cut, piece]) =>
      text.slice(0, at % text.length) + piece + text.slice((at % text.length) + cut);
    const edited = fc.tuple(texts, fc.array(edit, { minLength: 1, maxLength: 3 }));
    const holds = fc.property(edited, ([text, edits]) => holdsFor(edits.reduce(apply, text)));
    fc.assert(holds, SEEDED);
  });

  // At this length a pattern that backtracks quadratically runs for minutes, so the test would time out.
  test('long runs of one piece', () => {
    const run = fc.array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 2 }).map((pieces) => pieces.join(''));
    const opening = fc.constantFrom(...OPENINGS, '__metadata:\na:\n resolution: ', '# yarn lockfile v1\n');
    const holds = fc.property(opening, run, (start, piece) =>
      holdsFor(`${start}${piece.repeat(400_000 / piece.length)}x`),
    );
    fc.assert(holds, { ...SEEDED, numRuns: 100 });
  });
});
