import * as z from "zod";
import { type Frozen, model } from "./fields.ts";

const bounds = {
  start: z.number().default(0).describe("Epoch seconds, or 0 if never reached."),
  end: z.number().default(0).describe("Epoch seconds, or 0 if never closed."),
};

export const span = model(bounds).meta({ id: "Span", description: "A stretch of wall-clock time." });

const share = model({ duration: z.number().default(0) });

export const timing = model({
  start: z.number().default(0).describe("When the trace began, in epoch seconds, or 0 if unknown."),
  boot: span.prefault({}),
  setup: span.prefault({}),
  agent: model({
    ...bounds,
    model: share.prefault({}).describe("The seconds spent waiting for the model."),
    harness: share.prefault({}).describe("The rest of the agent's seconds."),
  }).prefault({}),
  finalize: span.prefault({}),
  scoring: span.prefault({}),
}).meta({ id: "Timing", description: "When each stage of a trace ran." });

export interface Span extends Frozen<z.output<typeof span>> {}
export interface Timing extends Frozen<z.output<typeof timing>> {}
