import { randomUUID } from 'node:crypto';
import { rename, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { sha256 } from '../../platform/hash.ts';
import type { Dataset } from '../../schemas/dataset.ts';
import type { Capture } from '../../snapshots/capture.ts';
import type { Data } from '../../snapshots/data.ts';
import { type Draft, storeDraft } from '../../snapshots/write-part.ts';
import { type Source, source } from '../source.ts';
import type { FileEnd } from './file-end.ts';
import { type FileVersion, isUrl, labelOf, naming, obtainFile } from './obtain-file.ts';
import { withOpenFile } from './open-cells.ts';
import { readTable } from './read-table.ts';
import type { TableSpec } from './spec.ts';
import { logTableChanges } from './table-events.ts';

/** Raise it when the same file would be read differently, so that every table is loaded again. */
const READER_VERSION = 1;
/** Its part will fill many of DuckDB's largest blocks. */
const LARGE_BYTES = 16_000_000;

type Parsed = Draft & FileEnd;

/** The cursor: what is on sale. */
interface Loaded extends FileVersion, FileEnd {
  /** A hash of all that decides how the file is read. */
  definition: string;
  /** The declared checks that it passed, as JSON. */
  checks?: string;
  rows: number;
}

function doubtAbout({ rows, hasOpenEnd, totals }: Parsed, before: Loaded | undefined): string | undefined {
  if (totals && !before?.totals) {
    return `its last row, "${totals}", looks like a row of totals, which a sum would count twice. Delete that row`;
  }
  if (!before) return undefined;
  if (rows === 0 && before.rows > 0) {
    return `it has ${rows} rows, and had ${before.rows}, so it may be half written`;
  }
  if (hasOpenEnd && !before.hasOpenEnd) {
    return 'its last line no longer ends with a line break, so it may be cut short. Add one';
  }
  return undefined;
}

export function tableSource(dataset: Dataset, spec: TableSpec, directory: string, prefix: string): Source<Parsed> {
  const { from, format, decimal, dates, timezone, encoding } = spec;
  const id = dataset.name.toLowerCase();
  const definition = sha256(
    JSON.stringify([READER_VERSION, dataset.version, from, format, decimal, dates, timezone, encoding]),
  );
  const checks = spec.checks ? JSON.stringify(spec.checks) : undefined;

  function loadedIn(data: Data, cursor: unknown): Loaded | undefined {
    const loaded = cursor as Loaded | null;
    return loaded?.definition === definition && data.confirmedAt(dataset) ? loaded : undefined;
  }

  async function parse(capture: Capture, { directory: scratch, store }: Data['engine']): Promise<Parsed> {
    const file = Buffer.isBuffer(capture.body) ? await capture.file() : capture.body.path;
    const isLarge = (await stat(file)).size > LARGE_BYTES;
    const names = Object.keys(spec.columns);
    return withOpenFile({ file, scratch, store, declared: spec, names }, async ({ engine, cells, end }) => {
      const draft = await readTable({ engine, dataset, spec, isLarge }, cells);
      const kept = join(scratch, randomUUID());
      capture.scratchFiles.push(kept);
      await rename(draft.file, kept);
      return { file: kept, rows: draft.rows, hasOpenEnd: false, ...end };
    });
  }

  return source<Parsed>({
    id,
    description: dataset.description,
    // Callers see it, and the real location may be private.
    url: `table:${id}`,
    license: spec.license,
    terms: spec.open ? 'open' : 'facts',
    schedule: spec.schedule,
    runsAtStart: true,
    claims: [],
    checked: 'own format',
    isLocal: !isUrl(from),
    keepsNoHistory: true,
    writes: [dataset],
    revision: definition.slice(0, 8),

    /** An unchanged file makes a round without captures, which only confirms the dataset. */
    async fetch({ data, cursor, http, record }) {
      const loaded = loadedIn(data, cursor);
      const known = loaded?.checks === checks ? loaded : undefined;
      const path = join(data.engine.directory, randomUUID());
      let isRecorded = false;
      try {
        const { hash, bytes, etag } = await obtainFile(from, { directory, saveTo: path, http, known }).catch(
          naming(from),
        );
        if (hash === known?.hash) return;
        record(labelOf(from), { path }, { note: { hash, bytes, etag: etag ?? null } }).knownHash = hash;
        isRecorded = true;
      } finally {
        if (!isRecorded) await rm(path, { force: true });
      }
    },

    parse: (capture, { tx }) => parse(capture, tx.engine).catch(naming(from)),

    implausible(parsed, { tx, cursor }) {
      const doubt = doubtAbout(parsed, loadedIn(tx, cursor));
      return doubt && `${labelOf(from)}: ${doubt}. To load it as it is, run "almanac accept ${id}"`;
    },

    async load(parsed, run, { note }) {
      const { tx, at, setCursor } = run;
      const before = loadedIn(tx, run.cursor);
      const { rows, hasOpenEnd, totals = before?.totals } = parsed;
      await tx.replaceParts(dataset, rows > 0 ? [await storeDraft(tx.engine.store, parsed, at)] : []);
      // A first load is no news, and nor is one that reads the file by other rules.
      if (before) await logTableChanges(run, { dataset, prefix, isOpen: spec.open });
      setCursor({ ...note, definition, ...(checks && { checks }), rows, hasOpenEnd, ...(totals && { totals }) });
    },
  });
}
