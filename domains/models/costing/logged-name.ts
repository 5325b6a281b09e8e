// How APIs and tools wrap a model's id.
import { providerId } from '../../common/providers.ts';

const UNWRAPPINGS: [RegExp, string][] = [
  // Claude Code's mark for the long context.
  [/\[\d+[km]\]$/, ''],
  [/^litellm[_-]proxy\//, ''],
  // LiteLLM names the API between the host and the id.
  [/^(bedrock|openai|azure)\/(converse|converse_like|invoke|responses)\//, '$1/'],
  [/^(bedrock\/)?arn:aws[\w-]*:bedrock:[^/]*:(foundation-model|inference-profile)\//, 'bedrock/'],
  [/^(vertex[\w-]*\/)?(projects\/.+\/)?publishers\/[^/]+\/models\//, 'vertex/'],
  [/^models\//, 'google/'],
  [/^(google|gemini)\/models\//, 'google/'],
  // A fine-tune is priced by its base, at rates of its own; the rest names its owner and job.
  [/^(?:openai\/)?(ft:[^:]+).*$/, 'openai/$1'],
];

/**
 * A logged name as `id` or `host/id`.
 *
 * @example unwrapName('openai:gpt-5', (name) => name === 'openai') // 'openai/gpt-5'
 */
export function unwrapName(name: string, isHost: (name: string) => boolean): string {
  const prefix = /^[\w.-]+(?=:)/.exec(name)?.[0];
  const slashed = prefix && isHost(prefix) ? `${prefix}/${name.slice(prefix.length + 1)}` : name;
  return UNWRAPPINGS.reduce((text, [pattern, replacement]) => text.replace(pattern, replacement), slashed);
}

/** The Vercel AI SDK names the API after the host. Not every dot starts one: `z.ai` is a host. */
const SDK_API =
  /(\.anthropic)?\.(chat|completion|responses|messages|generative-ai|interactions|deepseek|(text)?embeddings?)$/i;

/** The host that a log's provider means. */
export function loggedHost(provider: string): string {
  return /^(google\.?)?vertex\./i.test(provider) ? 'vertex' : providerId(provider.replace(SDK_API, ''));
}

/** The one host whose ids have this shape, if any. */
export function impliedHost(id: string): string | undefined {
  if (/^(us|eu|au|jp|apac|ca|global|us-gov)\.\w+\.|^(anthropic|amazon|meta|mistral|cohere)\./.test(id))
    return 'bedrock';
  return /@(\d+|default)$/.test(id) ? 'vertex' : undefined;
}

/** OpenRouter's suffixes that choose among the same listing's providers, or add a tool. */
export const ROUTING_SUFFIX = /:(nitro|floor|online|exacto)$/;
/** Its suffixes that have a price of their own. */
export const PRICED_SUFFIX = /:(free|batch|extended)$/;

/** A cloud's id for one region costs what those for its other regions do, and often more than the global one. */
export function zoneOf(id: string): string | undefined {
  if (/^(us|eu|au|jp|apac|ca)[./]/.test(id)) return 'regional';
  return /^(global|us-gov)(?=[./-])/.exec(id)?.[0];
}
