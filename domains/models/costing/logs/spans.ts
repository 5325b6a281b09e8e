// OpenTelemetry's GenAI spans. An agent's span repeats its children's usage, so only the lowest with usage are priced.
import { withSdkUsage } from './ai-sdk.ts';
import { type Call, type Row, rowOf, rowsOf, textOf } from './call.ts';
import { loggedDay } from './logged-day.ts';
import { SeenIds } from './seen-ids.ts';
import type { Tally } from './tally.ts';
import { inclusiveUsage } from './usage-objects.ts';

/** A span is exported when it ends, so children come first. One that does not must follow within this many spans. */
const WINDOW = 20_000;

interface Held {
  parent: string | undefined;
  call: Call | undefined;
}

/** The spans of an OTLP export. */
export function spansIn({ resourceSpans }: Row): Row[] {
  return rowsOf(resourceSpans).flatMap(({ scopeSpans }) => rowsOf(scopeSpans).flatMap(({ spans }) => rowsOf(spans)));
}

export function attributesOf({ attributes }: Row): Row {
  if (!Array.isArray(attributes)) return rowOf(attributes);
  return Object.fromEntries(rowsOf(attributes).map(({ key, value }) => [key, Object.values(rowOf(value))[0]]));
}

export function spanModel(attributes: Row): string | undefined {
  return textOf(attributes['gen_ai.response.model'] ?? attributes['gen_ai.request.model'] ?? attributes['ai.model.id']);
}

function callOf(span: Row, file: string, line: number, tally: Tally): Call | undefined {
  const attributes = attributesOf(span);
  const used = (name: string): unknown => attributes[`gen_ai.usage.${name}`];
  const input_tokens = used('input_tokens') ?? used('prompt_tokens') ?? attributes['ai.usage.tokens'];
  const output_tokens = used('output_tokens') ?? used('completion_tokens');
  if (input_tokens === undefined && output_tokens === undefined) return undefined;
  const model = spanModel(attributes);
  const counts = {
    input_tokens,
    output_tokens,
    cached_tokens: used('cache_read.input_tokens') ?? used('cache_read_input_tokens') ?? used('input_tokens.cached'),
    cache_write_tokens:
      used('cache_creation.input_tokens') ?? used('cache_write.input_tokens') ?? used('cache_creation_input_tokens'),
    reasoning_tokens: used('reasoning.output_tokens'),
  };
  const usage = inclusiveUsage(counts, tally.meaningOf(model));
  const start = span.startTimeUnixNano ?? span.start_time ?? span.startTime ?? span.timestamp;
  // The JavaScript SDK's time is seconds and nanoseconds.
  const time = Array.isArray(start) ? start[0] : start;
  const sdkProvider = attributes['ai.model.provider'];
  const provider = textOf(attributes['gen_ai.provider.name'] ?? attributes['gen_ai.system'] ?? sdkProvider);
  const call = {
    file,
    line,
    model,
    // The AI SDK's name for Vercel's own, which it calls by default.
    provider: provider === 'gateway' ? 'vercel' : provider,
    day: loggedDay(time),
    time,
    tier: textOf(attributes['openai.response.service_tier'] ?? attributes['gen_ai.openai.response.service_tier']),
    region: undefined,
    id: undefined,
    parts: [{ usage }],
  };
  const isPlain = !sdkProvider || output_tokens === undefined || counts.cached_tokens !== undefined;
  return isPlain ? call : withSdkUsage(call, attributes, input_tokens, output_tokens, tally);
}

export class Spans {
  readonly #tally: Tally;
  readonly #seen = new SeenIds();
  readonly #aboveUsage = new SeenIds();
  #newer = new Map<string, Held>();
  #older = new Map<string, Held>();

  constructor(tally: Tally) {
    this.#tally = tally;
  }

  /** Whether the span has usage. */
  add(span: Row, file: string, line: number): boolean {
    const context = rowOf(span.context ?? span.spanContext);
    const trace = textOf(span.traceId ?? span.trace_id ?? context.trace_id ?? context.traceId) ?? '';
    const keyOf = (id: unknown): string | undefined => textOf(id) && `${trace} ${id}`;
    const key = keyOf(span.spanId ?? span.span_id ?? context.span_id ?? context.spanId ?? span.id);
    const parentId = span.parentSpanId ?? span.parent_span_id ?? span.parent_id ?? span.parentId;
    const parent = keyOf(parentId ?? rowOf(span.parentSpanContext).spanId);
    const call = callOf(span, file, line, this.#tally);
    const hasUsage = Boolean(
      call?.parts[0]?.usage.input || call?.parts[0]?.usage.cache_read || call?.parts[0]?.usage.output,
    );
    if (hasUsage || (key && this.#aboveUsage.has(key))) {
      let above = parent;
      while (above && this.#aboveUsage.raise(above) < 0)
        above = (this.#newer.get(above) ?? this.#older.get(above))?.parent;
    }
    if (!key) {
      if (call) this.#tally.add(call);
    } else if (call && this.#seen.raise(key) >= 0) this.#tally.duplicates++;
    else this.#newer.set(key, { parent, call });
    if (this.#newer.size >= WINDOW) this.#turn();
    return call !== undefined;
  }

  #turn(): void {
    for (const [key, { call }] of this.#older) {
      if (call && this.#aboveUsage.has(key)) this.#tally.duplicates++;
      else if (call) this.#tally.add(call);
    }
    this.#older = this.#newer;
    this.#newer = new Map();
  }

  end(): void {
    this.#turn();
    this.#turn();
  }
}
