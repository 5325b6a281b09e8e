// A call from a reply, from a line that wraps one, or from a flat row of counts.
import { fromUsd, type Money } from '../money.ts';
import type { Usage } from '../price-usage.ts';
import { BadRow, type Call, count, NOTHING, type Part, quoted, type Row, rowOf, rowsOf, textOf } from './call.ts';
import { loggedDay } from './logged-day.ts';
import type { Tally } from './tally.ts';
import { invocationUsage, usageOf } from './usage-objects.ts';

/** Anthropic bills a refusal that comes before any output only in these categories. */
const BILLED_REFUSALS: unknown[] = ['bio', 'frontier_llm', 'reasoning_extraction'];
const UNCOUNTED_TOOLS: unknown[] = ['image_generation_call', 'code_interpreter_call'];
/** Local servers number their replies with a few digits, which repeat. */
const MIN_UNIQUE_ID = 20;
/** No call costs this much, and far more would lose digits. */
const MAX_BILL_USD = 1e9;

function usageIn(reply: Row): unknown {
  return reply.usage ?? reply.usageMetadata ?? reply.usage_metadata;
}

/** Claude Code, stream events, batch results and people's own logs each put the reply under a key. */
function replyIn({ message, response, result, body, metadata }: Row): Row | undefined {
  return replyAt(message) ?? replyAt(response) ?? replyAt(result) ?? replyAt(body) ?? replyAt(metadata);
}

function replyAt(value: unknown): Row | undefined {
  const outer = rowOf(value);
  if (outer === NOTHING) return undefined;
  if (usageIn(outer)) return outer;
  const inner = rowOf(outer.body ?? outer.message);
  return usageIn(inner) ? inner : undefined;
}

function usd(value: unknown): Money {
  const amount = typeof value === 'string' && value.trim() ? Number(value) : value;
  if (typeof amount === 'number' && amount >= 0 && amount < MAX_BILL_USD) return fromUsd(amount);
  throw new BadRow(`${quoted(value)} is not a cost in USD`);
}

/** With the caller's own key, OpenRouter's `cost` is only its fee. */
function billOf({ cost, is_byok, cost_details }: Row): Money {
  if (typeof cost === 'object') return usd(rowOf(cost).total_cost);
  const upstream = rowOf(cost_details).upstream_inference_cost;
  if (is_byok !== true) return usd(cost);
  if (upstream === undefined || upstream === null)
    throw new BadRow('it used your own key, and has no upstream_inference_cost');
  return usd(cost) + usd(upstream);
}

/** Compactions, advisors and declined attempts are requests of their own, which the top level leaves out. */
function iterationsOf(iterations: Row[], reply: Row, whole: Part): Part[] {
  const answering = iterations.findLastIndex(({ type }) => type === 'fallback_message');
  const triggers = rowsOf(reply.content).filter(({ type }) => type === 'fallback');
  const parts = iterations.flatMap((one, place) => {
    const usage = usageOf(one);
    if (!usage) throw new BadRow('one of its iterations has no input_tokens');
    const model = textOf(one.model);
    if (place < answering && usage.output === 0) {
      const block = triggers.find(({ from }) => rowOf(from).model === model) ?? triggers[0];
      if (!block) throw new BadRow('it does not say why an attempt was declined, which decides whether that is billed');
      if (!BILLED_REFUSALS.includes(rowOf(block.trigger).category)) return [];
    }
    return { model, usage };
  });
  const [only] = parts;
  // The top level may tell the cache's lifetimes where its one iteration does not.
  return iterations.length === 1 && only && !only.model ? [whole] : parts;
}

function addTools(call: Call, given: Row, reply: Row): void {
  const usage = call.parts[call.parts.length - 1]?.usage ?? {};
  const searches = given.server_tool_use ? count(rowOf(given.server_tool_use).web_search_requests) : 0;
  if (searches > 0) usage.web_searches = searches;
  else if (Array.isArray(reply.output)) {
    for (const { type, action } of rowsOf(reply.output)) {
      const isSearch = type === 'web_search_call' && (rowOf(action).type ?? 'search') === 'search';
      if (isSearch) usage.web_searches = (usage.web_searches ?? 0) + 1;
      else if (type === 'file_search_call') usage.file_searches = (usage.file_searches ?? 0) + 1;
      else if (UNCOUNTED_TOOLS.includes(type)) call.note = `the fee for ${type} is not in the log, and is left out`;
    }
  } else if (Array.isArray(reply.candidates) && rowOf(rowOf(reply.candidates[0]).groundingMetadata).webSearchQueries) {
    call.note = 'the fee for grounding depends on a free allowance, and is left out';
  }
}

/** What OpenAI and Anthropic, Vertex, and Gemini each put beside a batch's reply. */
function isBatchLine({ custom_id, processed_time, key }: Row, reply: Row): boolean {
  return custom_id !== undefined || ((processed_time ?? key) !== undefined && reply.usage === undefined);
}

function tierOf(given: Row, reply: Row, row: Row): string | undefined {
  if (textOf(given.speed)?.toLowerCase() === 'fast') return 'fast';
  // OpenAI's usage export marks a batch apart from the tier.
  if (given.batch === true || textOf(given.batch)?.toLowerCase() === 'true') return 'batch';
  if (reply !== row && isBatchLine(row, reply)) return 'batch';
  const tier = given.service_tier ?? reply.service_tier ?? given.trafficType ?? given.traffic_type ?? given.serviceTier;
  return textOf(
    tier ?? (reply.serviceTier && (rowOf(reply.serviceTier).type ?? reply.serviceTier)) ?? row.service_tier,
  );
}

/** A flat row's own `id` may be a row number, so only a vendor's ids tell copies. */
function idOf(reply: Row, row: Row): string | undefined {
  const googles = reply.responseId ?? (reply.usage_metadata && reply.response_id);
  const id = textOf(reply.id ?? googles);
  if (!id) return undefined;
  if (id.startsWith('msg_') || (reply !== row && row.type === 'assistant')) return id;
  const isVendors = reply.object !== undefined || googles !== undefined || /^(chatcmpl-|resp_|gen-)/.test(id);
  return isVendors && id.length >= MIN_UNIQUE_ID ? id : undefined;
}

export function modelIn(row: Row): string | undefined {
  return textOf(row.model ?? row.modelVersion ?? row.modelId ?? row.model_version ?? row.model_id);
}

/** Undefined for a row with no usage. */
export function callOf(row: Row, file: string, line: number, tally: Tally): Call | undefined {
  let reply = row;
  let given = rowOf(usageIn(row));
  if (given === NOTHING) {
    const inner = replyIn(row) ?? NOTHING;
    const found = inner === NOTHING ? NOTHING : rowOf(usageIn(inner));
    given = found === NOTHING ? row : found;
    if (found !== NOTHING) reply = inner;
  }
  const model = modelIn(reply) ?? modelIn(row) ?? modelIn(rowOf(row.request));
  const isBilled = given.cost !== undefined && given.cost !== null && given !== row;
  let usage = isBilled ? {} : usageOf(given, tally.meaningOf(model));
  if (!usage && row.schemaType === 'ModelInvocationLog') usage = invocationUsage(rowOf(row.input), rowOf(row.output));
  if (!usage && given !== row) throw new BadRow('its usage has no count of input tokens');
  if (!usage) return undefined;

  const id = idOf(reply, row);
  // In OpenRouter's replies `provider` is whom it passed the call to.
  const isRouted = id?.startsWith('gen-') || (isBilled && typeof given.cost !== 'object');
  const isVertex = given.trafficType !== undefined || Boolean(given.traffic_type);
  const geo = textOf(given.inference_geo)?.toLowerCase();
  const made = row.timestamp ?? reply.created ?? reply.created_at ?? reply.createTime ?? reply.create_time;
  const time = made ?? row.date ?? row.time ?? row.ts ?? row.day ?? row.created_at ?? row.createdAt ?? row.startTime;
  const whole = { usage };
  const call: Call = {
    file,
    line,
    model,
    provider: isRouted
      ? 'openrouter'
      : (textOf(row.provider ?? row.custom_llm_provider) ?? (isVertex ? 'vertex' : undefined)),
    day: loggedDay(time),
    time,
    tier: tierOf(given, reply, row),
    region: geo === 'global' || geo === 'not_available' ? undefined : geo,
    id,
    parts: [whole],
  };
  if (isBilled) {
    call.bill = billOf(given);
    return call;
  }
  if (Array.isArray(given.iterations) && given.iterations.length > 0) {
    call.parts = iterationsOf(rowsOf(given.iterations), reply, whole);
  }
  if (reply.stop_reason === 'refusal' && usage.output === 0) {
    if (!BILLED_REFUSALS.includes(rowOf(reply.stop_details).category)) call.parts.pop();
  }
  addTools(call, given, reply);
  if (given === row) readFlatRow(call, row);
  else if (row.type === 'result') spreadOver(call, count(row.num_turns));
  else if (row.type === 'turn.completed') {
    call.promptTokens = 0;
    call.note = 'a turn does not tell the length of its requests, so the rates for short prompts were used';
  }
  return call;
}

function cachedIn({ cache_read = 0, cache_write = 0, cache_write_1h = 0 }: Usage): number {
  return cache_read + cache_write + cache_write_1h;
}

/** A row can be the sum of many requests. */
function spreadOver(call: Call, requests: number): void {
  const usage = call.parts[0]?.usage;
  if (!usage || requests <= 1) return;
  usage.requests = requests;
  call.promptTokens = ((usage.input ?? 0) + cachedIn(usage)) / requests;
}

function readFlatRow(call: Call, row: Row): void {
  if ((row.cache_read_tokens || row.cache_write_tokens) && !row.total_tokens && cachedIn(call.parts[0]?.usage ?? {})) {
    call.note =
      'cache_read_tokens and cache_write_tokens were taken as parts of the input; add total_tokens if they are not';
  }
  spreadOver(call, count(row.requests));
}
