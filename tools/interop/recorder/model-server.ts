// A model on loopback that speaks the Responses and Messages APIs. It thinks and calls `add`, then thinks and answers.
import { chatServer } from "@episodekit/testkit";

const ARGUMENTS = '{"a": 2, "b": 3}';
const halves = (text: string) => [text.slice(0, 3), text.slice(3)];

/** `exchanges` has each request with the body that answered it. With `endless`, the model never stops calling. */
export async function modelServer({ endless = false } = {}) {
  const exchanges: { path: string; request: object; response: string }[] = [];
  const { url } = await chatServer((request, response) => {
    const path = response.req.url.split("?")[0];
    const api = path === "/v1/messages" ? messagesApi : responsesApi;
    const answers = !endless && /function_call_output|tool_result/.test(JSON.stringify(request));
    const { body, events } = api(exchanges.length + 1, answers, request.model);
    const text = request.stream
      ? events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join("")
      : JSON.stringify(body);
    exchanges.push({ path, request, response: text });
    response.writeHead(200, { "content-type": request.stream ? "text/event-stream" : "application/json" }).end(text);
  });
  return { url, exchanges };
}

function responsesApi(turn: number, answers: boolean, model: string) {
  const summary = [{ type: "summary_text", text: `Thought ${turn}.` }];
  const content = [{ type: "output_text", text: answers ? "It is 5" : "Let me add.", annotations: [] }];
  const call = { type: "function_call", id: `fc_${turn}`, call_id: `call_${turn}`, name: "add", arguments: ARGUMENTS };
  const output = [
    { type: "reasoning", id: `rs_${turn}`, summary, encrypted_content: `sealed-${turn}` },
    { type: "message", id: `msg_${turn}`, role: "assistant", status: "completed", content },
    ...(answers ? [] : [{ ...call, status: "completed" }]),
  ];
  const usage = {
    input_tokens: 50 * turn,
    input_tokens_details: { cached_tokens: 30 },
    output_tokens: 7,
    output_tokens_details: { reasoning_tokens: 4 },
    total_tokens: 50 * turn + 7,
  };
  const body = { id: `resp_${turn}`, object: "response", created_at: 1, model, status: "completed", output, usage };
  const events = [
    { type: "response.created", response: { ...body, status: "in_progress", output: [], usage: null } },
    ...output.flatMap((item, index) =>
      itemEvents(item).map((event) => ({ ...event, item_id: item.id, output_index: index })),
    ),
    { type: "response.completed", response: body },
  ];
  return { body, events: events.map((event, sequence_number) => ({ ...event, sequence_number })) };
}

function itemEvents(item) {
  const event = (type, fields) => ({ type: `response.${type}`, ...fields });
  const deltas = (type, text, place = {}) => halves(text).map((delta) => event(`${type}.delta`, { ...place, delta }));
  const between = (empty, ...events) => [
    event("output_item.added", { item: { ...item, ...empty } }),
    ...events,
    event("output_item.done", { item }),
  ];
  if (item.type === "function_call")
    return between({ arguments: "" }, ...deltas("function_call_arguments", item.arguments));

  const [list, partEvent, textEvent] =
    item.type === "reasoning"
      ? ["summary", "reasoning_summary_part", "reasoning_summary_text"]
      : ["content", "content_part", "output_text"];
  const [part] = item[list];
  const place = { [`${list}_index`]: 0 };
  return between(
    { [list]: [] },
    event(`${partEvent}.added`, { ...place, part: { ...part, text: "" } }),
    ...deltas(textEvent, part.text, place),
    event(`${partEvent}.done`, { ...place, part }),
  );
}

function messagesApi(turn: number, answers: boolean, model: string) {
  const content = [
    { type: "thinking", thinking: `Thought ${turn}.`, signature: `signed-${turn}` },
    { type: "text", text: answers ? "It is 5" : "Let me add." },
    ...(answers ? [] : [{ type: "tool_use", id: `call_${turn}`, name: "add", input: JSON.parse(ARGUMENTS) }]),
  ];
  const usage = {
    input_tokens: 50 * turn - 45,
    cache_creation_input_tokens: 15,
    cache_read_input_tokens: 30,
    output_tokens: 7,
    output_tokens_details: { thinking_tokens: 4 },
  };
  const stop = { stop_reason: answers ? "end_turn" : "tool_use", stop_sequence: null };
  const body = { id: `msg_${turn}`, type: "message", role: "assistant", model, content, ...stop, usage };
  const events = [
    {
      type: "message_start",
      message: { ...body, content: [], stop_reason: null, usage: { ...usage, output_tokens: 1 } },
    },
    { type: "ping" },
    ...content.flatMap((block, index) => blockEvents(block).map((event) => ({ ...event, index }))),
    { type: "message_delta", delta: stop, usage: { output_tokens: 7 } },
    { type: "message_stop" },
  ];
  return { body, events };
}

function blockEvents({ type, ...block }) {
  const pieces = (name, text, kind = name) => halves(text).map((piece) => ({ type: `${kind}_delta`, [name]: piece }));
  const [empty, deltas] =
    type === "tool_use"
      ? [{ ...block, input: {} }, pieces("partial_json", ARGUMENTS, "input_json")]
      : [{ [type]: "" }, pieces(type, block[type])];
  if (block.signature) deltas.push({ type: "signature_delta", signature: block.signature });
  return [
    { type: "content_block_start", content_block: { type, ...empty } },
    ...deltas.map((delta) => ({ type: "content_block_delta", delta })),
    { type: "content_block_stop" },
  ];
}
