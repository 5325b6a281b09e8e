// almanac audit [PATH…]
import { existsSync, statSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { type CommandCall, compareText, dayOf, messageOf, oneOf, UsageError } from '../../../command-frame.ts';
import { asSarif } from './as-sarif.ts';
import { asTable } from './as-table.ts';
import { type Exemption, Exemptions, IGNORE_FILE, readIgnoreFile } from './ignore-file.ts';
import { Inventory } from './inventory.ts';
import { fetchCalendar, ModelScan } from './model-scan.ts';
import { auditPackages, FAIL_LEVELS } from './package-findings.ts';
import { counted, type Ignored, type Located, type Report, resultOf } from './report.ts';
import { syntaxOf } from './source-code.ts';
import { gitRootOf, slashed, walk } from './walk.ts';

const EXIT_CODES: Record<Report['result'], number> = { clean: 0, findings: 1, incomplete: 3 };
const PRINTERS = {
  table: asTable,
  json: (report: Report) => JSON.stringify(report, null, 2),
  sarif: (report: Report) => JSON.stringify(asSarif(report), null, 2),
};
const MAX_NAMED_FILES = 5;

function choice<const Value extends string>(
  flags: CommandCall['flags'],
  name: string,
  values: readonly Value[],
): Value | undefined {
  const { data, error } = oneOf(values).optional().safeParse(flags[name]);
  if (error) throw new UsageError(`--${name} ${error.issues[0]?.message}`);
  return data;
}

const isFolder = (path: string): boolean => statSync(path).isDirectory();
const isWithin = (folder: string, path: string): boolean => relative(folder, path).split(/[/\\]/)[0] !== '..';

/** Code scanning wants paths from the top of the repository. */
function rootOf(paths: readonly string[]): string {
  const first = paths[0] as string;
  const folder = isFolder(first) ? first : dirname(first);
  let root = gitRootOf(folder) ?? (isWithin(process.cwd(), folder) ? process.cwd() : folder);
  while (!paths.every((path) => isWithin(root, path)) && dirname(root) !== root) root = dirname(root);
  return root;
}

function ignoreFilesOf(named: string | undefined, root: string, paths: readonly string[]): string[] {
  if (named && !existsSync(named)) throw new UsageError(`--ignore-file ${named} does not exist`);
  const usual = [root, ...paths.filter(isFolder)].map((folder) => join(folder, IGNORE_FILE));
  return named ? [resolve(named)] : [...new Set(usual)].filter((file) => existsSync(file));
}

export async function audit({ words, flags, service, now }: CommandCall): Promise<number> {
  const format = choice(flags, 'format', ['table', 'json', 'sarif']) ?? 'table';
  const level = choice(flags, 'fail-on', FAIL_LEVELS);
  const only = choice(flags, 'only', ['packages', 'models']);
  const missing = words.find((word) => !existsSync(word));
  if (missing !== undefined) throw new UsageError(`${missing} does not exist`);
  const given = [...new Set((words.length > 0 ? words : ['.']).map((word) => resolve(word)))];
  const paths = given.filter(
    (path) => !isFolder(path) || !given.some((other) => other !== path && isWithin(other, path)),
  );
  const root = rootOf(paths);
  const show = (path: string): string => slashed(relative(root, path)) || '.';
  const today = dayOf(now);

  let exemptions: Exemptions;
  const ignoreFiles = ignoreFilesOf(flags['ignore-file'] as string | undefined, root, paths);
  try {
    exemptions = new Exemptions((await Promise.all(ignoreFiles.map(readIgnoreFile))).flat(), today);
  } catch (error) {
    // Before anything is paid for.
    console.error(`almanac: ${messageOf(error)}`);
    return EXIT_CODES.incomplete;
  }
  const ignored: Ignored[] = [];
  function isExempt(exemption: Exemption | undefined, { file, line }: Located): boolean {
    if (exemption) ignored.push({ id: exemption.id, file, line, reason: exemption.reason, expires: exemption.expires });
    return exemption !== undefined;
  }

  const calendar = only === 'packages' ? undefined : await fetchCalendar(service.client, today);
  const scan = calendar && new ModelScan(calendar, today);
  const inventory = new Inventory();
  const errors: string[] = [];
  const failed = (path: string, error: unknown): void =>
    void errors.push(`${show(path)} cannot be read: ${messageOf(error)}`);
  const namedFiles = new Set(paths.filter((path) => !isFolder(path)));
  /** `from` is the folder that was asked for: a project that lies under `tests/` is no test. */
  function read(path: string, from?: string): void {
    const syntax = syntaxOf(from ? slashed(path.slice(from.length)) : basename(path));
    // A file that is named is a list of packages unless it is plainly code.
    const isList = Inventory.takes(path) || (!from && only !== 'models' && (!syntax || /\.(json|toml)$/.test(path)));
    if (isList && only !== 'models') inventory.add(path);
    // A manifest can hold settings, and a lockfile cannot.
    if (
      !scan ||
      !syntax ||
      ignoreFiles.includes(path) ||
      (isList && !/(package\.json|pyproject\.toml|setup\.cfg)$/.test(path))
    )
      return;
    try {
      scan.scanFile(path, syntax, show(path));
    } catch (error) {
      failed(path, error);
    }
  }
  function skips(path: string): boolean {
    const exemption = exemptions.ofPath(path);
    return namedFiles.has(path) || (exemption !== undefined && isExempt(exemption, { file: show(path), line: 1 }));
  }
  for (const path of paths) {
    if (namedFiles.has(path)) read(path);
    else walk(path, { skips, failed, file: (file) => read(file, path) });
  }

  const packages = await auditPackages(inventory, service, level, show);
  errors.push(...packages.errors);
  const notes: string[] = [];
  if (calendar?.problem && scan?.seesModels) errors.push(calendar.problem);
  else if (calendar?.problem) notes.push(`${calendar.problem} No file seems to name a model.`);
  if (scan?.tooLarge[0])
    notes.push(
      `${counted(scan.tooLarge.length, 'file')} too large to scan for models: ${scan.tooLarge.sort().slice(0, MAX_NAMED_FILES).join(', ')}`,
    );
  const hasInput = inventory.files.length + inventory.uncovered.length + (scan?.scanned ?? 0) > 0;
  if (!hasInput && errors.length === 0)
    errors.push('There is nothing to audit here: no lockfile, manifest, SBOM or source file was found.');

  const models = (scan?.findings ?? []).sort(
    (a, b) => Number(b.fails) - Number(a.fails) || compareText(a.file, b.file) || a.line - b.line,
  );
  const found = {
    ...packages,
    source_files_scanned: scan?.scanned ?? 0,
    findings: packages.findings.filter((one) => !isExempt(exemptions.ofIds([one.id, ...one.aliases]), one)),
    models: models.filter((one) => !isExempt(exemptions.ofIds([one.model]), one)),
    unchecked: packages.unchecked.filter((one) => !isExempt(exemptions.ofIds(one.package ? [one.package] : []), one)),
    ignored,
    errors,
    notes: [...notes, ...exemptions.notes(!only && errors.length === 0)],
  };
  const result = resultOf(found);
  process.stdout.write(`${PRINTERS[format]({ format: 1, result, ...found })}\n`);
  if (format !== 'table') for (const error of errors) console.error(`almanac: ${error.replace(/\p{Cc}/gu, ' ')}`);
  return EXIT_CODES[result];
}
