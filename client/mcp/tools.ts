// Tools whose schemas every major model API takes, and whose inputs are read as models really write them.
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import {
  CallToolRequestSchema,
  type CallToolResult,
  type Tool as ListedTool,
  ListToolsRequestSchema,
} from '@modelcontextprotocol/sdk/types.js';
import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import { ApiError } from '../../schemas/errors.ts';
import { parseParams } from '../../schemas/parse-params.ts';
import { AlmanacError } from '../errors.ts';
import { REPEAT_WINDOW_MS } from '../open-calls.ts';

const UNHEARD_KEPT = 20;

export interface Tool<Shape extends z.ZodRawShape = z.ZodRawShape> {
  name: string;
  description: string;
  input: Shape;
  /** It spends nothing and changes nothing. */
  isFree?: boolean;
  run(input: z.output<z.ZodObject<Shape>>): Promise<string | object>;
}

export const tool = <Shape extends z.ZodRawShape>(given: Tool<Shape>): Tool => given as Tool;

/** Gemini refuses `$schema` and `additionalProperties`, and the strict modes of others refuse bounds and defaults. */
function listed({ name, description, input, isFree = false }: Tool): ListedTool {
  const { properties = {}, required } = z.toJSONSchema(z.object(input), { unrepresentable: 'any' });
  const plain = Object.entries(properties as Record<string, z.core.JSONSchema.JSONSchema>).map(([key, field]) => [
    key,
    { type: field.type ?? 'string', enum: field.enum, description: field.description },
  ]);
  return {
    name,
    description,
    inputSchema: { type: 'object', properties: Object.fromEntries(plain), required },
    annotations: { readOnlyHint: isFree },
  };
}

/** `textOf` turns a result that is not text yet into text. */
export function serverOf(
  tools: readonly Tool[],
  { version, instructions }: { version: string; instructions: string },
  textOf: (result: object) => string,
): Server {
  const server = new Server({ name: 'almanac', version }, { instructions, capabilities: { tools: {} } });
  server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: tools.map(listed) }));
  // A call that the host gives up on goes on and may be charged, so its result waits for the model to ask again.
  const unheard = new LRUCache<string, Promise<string | object>>({ max: UNHEARD_KEPT, ttl: REPEAT_WINDOW_MS });
  function runOnce(called: Tool, input: Record<string, unknown>, signal: AbortSignal): Promise<string | object> {
    const asked = JSON.stringify([called.name, input]);
    const result = unheard.get(asked)?.catch(() => called.run(input)) ?? called.run(input);
    unheard.delete(asked);
    const keep = (): unknown => called.isFree || unheard.set(asked, result);
    if (signal.aborted) keep();
    else signal.addEventListener('abort', keep);
    return result;
  }
  server.setRequestHandler(CallToolRequestSchema, async ({ params }, { signal }): Promise<CallToolResult> => {
    try {
      const called = tools.find(({ name }) => name === params.name);
      if (!called) throw new AlmanacError('not_found', `The tools are ${tools.map(({ name }) => name).join(', ')}.`);
      // An argument that was dropped unread could buy the answer to another question.
      const result = await runOnce(called, parseParams(z.object(called.input), params.arguments ?? {}, 'all'), signal);
      return { content: [{ type: 'text', text: typeof result === 'string' ? result : textOf(result) }] };
    } catch (error) {
      if (!(error instanceof AlmanacError || error instanceof ApiError)) throw error;
      const { code, message, body } = error;
      const text = JSON.stringify({
        error: code,
        message,
        did_you_mean: (body as Record<string, unknown>).did_you_mean,
      });
      return { isError: true, content: [{ type: 'text', text }] };
    }
  });
  return server;
}
